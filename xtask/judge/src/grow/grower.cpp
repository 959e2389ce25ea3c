// Answers a validator's reads, in the way that the first line of standard input names.
//
// `record` is followed by an input. The reads are answered from it, and each is printed.
// `grow` is followed by a recipe and by such records. Each read chooses a value and prints it, so
// the output is an input. Standard error then says how near each size came to its limit.

#include <utility>
#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

#include "stand_in.h"
#include "layout.h"
#include "habits.h"
#include "choose.h"

namespace grow {

// The rounds of a loop that runs to an end marker or to the end of the input.
const Number ROUNDS_OF_CASES = 10, ROUNDS_OF_LINES = 1000;

// How near a site has come to its limit.
struct Gauge {
    std::string name;
    Number reached, limit;
};

bool recording, asks_for_end, has_inner_sizes;
std::string input;
// How much of the input has been recorded, or how much of the end marker has been printed.
size_t position;
Sample recorded;
Number rounds;
std::map<int, Gauge> gauges;

// The characters and the greatest length that a pattern such as `[a-z]{1,50}` allows.
std::pair<Row, Number> parse(Text pattern) {
    size_t close = pattern.rfind(']'), open = pattern.rfind('[', close),
           count = pattern.find_last_of("{,");
    if (close == pattern.npos || open == pattern.npos) return {};
    Row alphabet;
    for (size_t i = open + 1; i < close && pattern[open + 1] != '^'; i++) {
        if (pattern[i] == '\\') i++;
        char first = pattern[i];
        if (pattern[i + 1] == '-' && i + 2 < close) i += 2;
        for (int symbol = first; symbol <= pattern[i]; symbol++) alphabet.push_back(symbol);
    }
    bool is_counted = count != pattern.npos && count > close && pattern.find('{') == close + 1;
    bool has_first_letter = open > 0 && pattern[open - 1] == ']';
    return {alphabet, is_counted ? atoll(&pattern[count + 1]) + has_first_letter : 0};
}

// Takes the recorded input up to one of `ends`.
Read& take(int id, const char* ends) {
    size_t start =
        std::exchange(position, std::min(input.find_first_of(ends, position), input.size()));
    recorded.push_back(
        {id, true, line, 0, 0, Number(position - start), input.substr(start, position - start)});
    return recorded.back();
}

bool is_ending(int id) {
    return position < end_marker.size() &&
           (position > 0 || (id == loop_head && progress[id].reads >= rounds));
}

void print(int id, Text text, Text name, Number value, Number limit) {
    output += text;
    if (Number(output.size()) > most_bytes) std::_Exit(TOO_LARGE);
    progress[id].reads++;
    progress[id].value = value;
    reads_in_line++;
    line_hash = mix(line_hash + std::hash<std::string>()(text));
    if (progress[id].reads == 1 || value > gauges[id].reached) gauges[id] = {name, value, limit};
}

std::string word(int id, const char* ends, Text pattern, Text name) {
    auto stated = parse(pattern);
    if (recording) {
        take(id, ends).high = stated.second;
        return recorded.back().text;
    }
    const Site& site = sites[id];
    bool grows = !site.examples.empty() && site.vocabulary.empty();
    Number limit = 0;
    if (grows) limit = stated.second > 0 ? stated.second : site.examples[0].high;
    std::string text = is_ending(id) ? end_marker[position++].text
                                     : choose_word(site, progress[id], stated.first, limit);
    print(id, text, name, site.vocabulary.empty() ? text.size() : index_of(text, site), limit);
    return text;
}

Number Reader::readLong(Number low, Number high, Text name) const {
    Number value;
    if (recording) {
        Read& read = take(id, " \n");
        value = atoll(read.text.c_str());
        read = {id, false, line, low, high, value, read.text};
    } else {
        require(low <= high, "");
        value = is_ending(id) ? end_marker[position++].value
                              : choose_number(sites[id], progress[id], low, high);
        print(id, std::to_string(value), name, value, high);
    }
    require(low <= value && value <= high, "");
    return value;
}

std::vector<Number> Reader::readLongs(int count, Number low, Number high, Text name, int) const {
    std::vector<Number> list;
    for (int i = 0; i < count; i++) {
        if (i > 0) readSpace();
        list.push_back(readLong(low, high, name));
    }
    return list;
}

std::string Reader::readToken(Text pattern, Text name) const {
    return word(id, " \n", pattern, name);
}

std::string Reader::readLine(Text pattern, Text name) const {
    std::string text = word(id, "\n", pattern, name);
    readEoln();
    return text;
}

char Reader::readChar(char required) const {
    if (required == '\n') line++, line_hash = reads_in_line = 0;
    if (recording) require(position < input.size() && input[position++] == required, "");
    else output += required;
    return required;
}

bool Reader::eof() const {
    asks_for_end = true;
    if (recording) return position >= input.size();
    return end_marker.empty() ? loop_head < 0 || progress[loop_head].reads >= rounds : position > 0;
}

void require(bool holds, const char* condition) {
    if (!holds) std::_Exit(REFUSED);
    if (!recording || recorded.empty() || !recorded.back().is_word || recorded.back().high > 0)
        return;
    // A word's limit is often not in its pattern, but in a check that follows.
    for (const char* check : {"size() <= ", "length() <= ", "size()) <= ", "len <= "}) {
        if (const char* found = strstr(condition, check))
            recorded.back().high = atoll(found + strlen(check));
    }
}

void start_growing() {
    std::cin >> recipe.seed >> recipe.heading >> recipe.lists >> recipe.attempt >> recipe.many >>
        recipe.cap >> recipe.divisor;
    for (size_t count; std::cin >> count >> has_cases >> asks_for_end;) {
        samples.emplace_back(count);
        for (Read& read : samples.back()) {
            std::cin >> read.id >> read.is_word >> read.line >> read.low >> read.high >> read.value;
            std::getline(std::cin.ignore(), read.text);
        }
        if (count == 0) samples.pop_back();
    }
    require(!samples.empty(), "");
    learn(asks_for_end);
    has_inner_sizes = !all(
        sites, [](const auto& entry) { return !entry.second.is_size || !entry.second.repeats; });
    // One case has shown each size at its limit, so that many need not be as large.
    if (recipe.many && has_cases) most_bytes /= 16;
    rounds = std::max(1LL, std::min(ROUNDS_OF_LINES, recipe.cap) / recipe.divisor);
    if (has_inner_sizes) rounds = recipe.many ? ROUNDS_OF_CASES : 1;
    for (auto& entry : sites) {
        if (loop_head >= 0 && !has_inner_sizes && is_unknown(entry.second.rows))
            entry.second.rows.plus = rounds;
    }
}

void finish() {
    // A value that happens to be the end marker cuts the input short.
    require(loop_head < 0 || progress[loop_head].reads >= rounds, "");
    if (recording) std::cout << recorded.size() << ' ' << has_cases << ' ' << asks_for_end << '\n';
    for (const Read& read : recorded) {
        std::cout << read.id << ' ' << read.is_word << ' ' << read.line << ' ' << read.low << ' '
                  << read.high << ' ' << read.value << ' ' << read.text << '\n';
    }
    std::cout << output << std::flush;
    if (has_inner_sizes) std::cerr << "nested\n";
    // Without sizes, the numbers themselves are what grows.
    bool has_sizes = !all(sites, [](const auto& entry) { return !entry.second.is_size; });
    for (const auto& entry : gauges) {
        const Site& site = sites[entry.first];
        const Gauge& gauge = entry.second;
        bool counts_cases = site.counts_sizes && has_cases;
        if (has_sizes ? !site.is_size || counts_cases : gauge.limit <= 0) continue;
        bool is_length = site.is_size && site.examples[0].is_word;
        std::cerr << entry.first << ' ' << gauge.reached << ' ' << gauge.limit << ' '
                  << (is_length ? "the length of " : "")
                  << (gauge.name.empty() ? "a value" : gauge.name) << '\n';
    }
}

}  // namespace grow

void registerValidation(int, char**) {
    using namespace grow;
#ifdef _WIN32
    for (int file : {0, 1, 2}) _setmode(file, _O_BINARY);
#endif
    std::ios::sync_with_stdio(false);
    std::string mode;
    std::getline(std::cin, mode);
    recording = mode == "record";
    if (recording) std::getline(std::cin, input, '\0');
    else start_growing();
    std::atexit(finish);
}

void setTestCase(int) { grow::has_cases = true; }
