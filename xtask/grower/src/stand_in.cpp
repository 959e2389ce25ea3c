// Answers a validator's reads with the choices on standard input, and reports on standard output
// what the validator asked for and what it refused. trace.rs is the other end of both.

#include <csignal>
#include <cstdarg>
#include <cstdio>
#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

namespace {

using Long = long long;
enum Kind { NUMBER, WORD, END };
enum Outcome { FINISHED, STOPPED, TOO_LARGE };
const Long NO_SITE = -1;

struct Site {
    // The choices, which repeat when they run out. A word's is an index into `words`.
    std::vector<Long> picks;
    std::vector<std::string> words;
    Long is_size = 0, wraps = 0;
    // What the validator did here.
    Long kind = NUMBER, count = 0, lines = 0, last_line = -1, before = NO_SITE;
    Long low = LLONG_MAX, high = LLONG_MIN, greatest = LLONG_MIN;
    std::string name, pattern;
};

struct Run {
    std::vector<Site> sites;
    // Once `head` has been read `rounds` times, the rest of the input is `script`.
    Long most_bytes = 0, keeps_input = 0, head = NO_SITE, rounds = 0;
    std::string script;
    bool is_scripted = false;
    size_t position = 0;

    std::string input;
    std::vector<Long> order, failures, reads;
    Long bytes = 0, line = 0, cases = 0, refusals_in_a_row = 0;
    // The latest call: its site, its line, and how many reads the site had before it.
    Long latest = NO_SITE, latest_line = -1, latest_start = 0;
} run;

void take_bytes(void* to, size_t count) {
    if (count > 0 && fread(to, 1, count, stdin) != count) std::_Exit(1);
}

Long take() {
    Long number;
    take_bytes(&number, sizeof number);
    return number;
}

template <class List>
void take_list(List& list) {
    list.resize(take());
    if (!list.empty()) take_bytes(&list[0], list.size() * sizeof list[0]);
}

void give(std::initializer_list<Long> numbers) {
    fwrite(numbers.begin(), sizeof(Long), numbers.size(), stdout);
}

template <class List>
void give_list(const List& list) {
    give({Long(list.size())});
    if (!list.empty()) fwrite(list.data(), sizeof list[0], list.size(), stdout);
}

[[noreturn]] void report(Outcome outcome) {
    give({outcome, run.bytes, run.cases, Long(run.order.size())});
    for (Long id : run.order) {
        const Site& site = run.sites[id];
        give({id, site.kind, site.count, site.lines, site.before});
        give({site.low, site.high, site.greatest});
        give_list(site.name);
        give_list(site.pattern);
    }
    give_list(run.failures);
    give_list(run.reads);
    give_list(run.input);
    fflush(stdout);
    std::_Exit(0);
}

void note_failure(Long rule) {
    Long end = run.latest == NO_SITE ? 0 : run.sites[run.latest].count;
    run.failures.insert(run.failures.end(), {rule, run.latest, run.latest_start, end});
}

// Ends a run that cannot go on. No line of a validator has the number 0.
[[noreturn]] void stop(int = 0) {
    note_failure(0);
    report(STOPPED);
}

void finish() {
    if (run.rounds > 0 && !run.is_scripted) stop();
    report(run.position == run.script.size() ? FINISHED : STOPPED);
}

void print(const char* text, size_t length) {
    run.bytes += length;
    if (run.keeps_input) run.input.append(text, length);
}

// Begins a read. The reads of an end marker leave no mark on their sites.
Site& enter(int id, Kind kind, const char* name, const char* pattern = "") {
    static Site of_marker;
    if (run.bytes > run.most_bytes) report(TOO_LARGE);
    if (size_t(id) >= run.sites.size()) run.sites.resize(id + 1);
    Site& site = run.sites[id];
    run.is_scripted |= id == run.head && site.count == run.rounds;
    if (run.is_scripted && run.rounds > 0) return of_marker;
    if (site.count == 0) {
        run.order.push_back(id);
        site.kind = kind, site.name = name, site.pattern = pattern;
        if (run.latest_line == run.line) site.before = run.latest;
    }
    if (kind != END) run.latest = id, run.latest_line = run.line, run.latest_start = site.count;
    site.lines += site.last_line != run.line;
    site.last_line = run.line;
    site.count++;
    run.refusals_in_a_row = 0;
    return site;
}

Long pick(const Site& site) { return site.picks[(site.count - 1) % site.picks.size()]; }

// Takes the script up to one of `ends`, or else one character of it.
std::string recite(int id, const char* ends) {
    size_t start = run.position, size = run.script.size();
    if (start == size) stop();
    run.position = ends ? std::min(run.script.find_first_of(ends, start), size) : start + 1;
    run.reads.insert(run.reads.end(), {id, run.line, Long(start), Long(run.position)});
    return run.script.substr(start, run.position - start);
}

std::string word(int id, const char* ends, const char* pattern, const char* name) {
    Site& site = enter(id, WORD, name, pattern);
    if (!run.is_scripted && site.words.empty()) report(STOPPED);
    std::string text = run.is_scripted ? recite(id, ends) : site.words[pick(site)];
    site.greatest = std::max(site.greatest, Long(text.size()));
    print(text.data(), text.size());
    return text;
}

template <class Number>
std::vector<Number> numbers(GrowerSite site, int count, Long low, Long high, GrowerText name) {
    std::vector<Number> list;
    for (int i = 0; i < count; i++) {
        if (i > 0) site.readSpace();
        list.push_back(Number(site.readLong(low, high, name)));
    }
    if (count > 0 && !run.is_scripted) run.latest_start -= count - 1;
    return list;
}

}  // namespace

Long GrowerSite::readLong(Long low, Long high, Text name) {
    using Unsigned = unsigned long long;
    Site& site = enter(id, NUMBER, name.text);
    if (low > high) stop();
    // A site that has no choices yet gets 2, which is a small size and no end marker.
    Long value = run.is_scripted      ? atoll(recite(id, " \n").c_str())
                 : site.picks.empty() ? 2
                                      : pick(site);
    if (value < low || value > high) {
        if (run.is_scripted) stop();
        Unsigned span = Unsigned(high) - Unsigned(low) + 1;
        value = site.wraps ? Long(low + Unsigned(value) % span) : value < low ? low : high;
    }
    site.low = std::min(site.low, low);
    site.high = std::max(site.high, high);
    site.greatest = std::max(site.greatest, value);
    char digits[sizeof "-9223372036854775808"], *end = digits + sizeof digits, *start = end;
    Unsigned rest = value < 0 ? -Unsigned(value) : value;
    do *--start = char('0' + rest % 10);
    while (rest /= 10);
    if (value < 0) *--start = '-';
    print(start, end - start);
    return value;
}

int GrowerSite::readInt(int low, int high, Text name) { return int(readLong(low, high, name)); }

std::vector<int> GrowerSite::readInts(int count, int low, int high, Text name, int) {
    return numbers<int>(*this, count, low, high, name);
}

std::vector<Long> GrowerSite::readLongs(int count, Long low, Long high, Text name, int) {
    return numbers<Long>(*this, count, low, high, name);
}

double GrowerSite::readDouble(double low, double high, Text name) {
    // The pattern of a decimal is one that pattern.rs does not spell, so samples supply them.
    double value = atof(word(id, " \n", "(decimal)", name.text).c_str());
    ensure(low <= value && value <= high);
    return value;
}

double GrowerSite::readStrictDouble(double low, double high, int, int, Text name) {
    return readDouble(low, high, name);
}

std::string GrowerSite::readToken(Text pattern, Text name) {
    return word(id, " \n", *pattern.text ? pattern.text : "[^ ]+", name.text);
}

std::string GrowerSite::readLine(Text pattern, Text name) {
    std::string text = word(id, "\n", *pattern.text ? pattern.text : "[^]*", name.text);
    readEoln();
    return text;
}

char GrowerSite::readChar() { return word(id, nullptr, "[^]", "")[0]; }

char GrowerSite::readChar(char required) {
    if (run.is_scripted && run.script[run.position++] != required) stop();
    run.line += required == '\n';
    print(&required, 1);
    return required;
}

bool GrowerSite::eof() {
    enter(id, END, "");
    return run.is_scripted && run.position == run.script.size();
}

// The validator goes on after a broken rule, so that one run shows every place to mend. It cannot
// go on from a wrong size, or in a loop that breaks more rules than the input has bytes.
void growerRefuse(int line) {
    note_failure(line);
    if (run.latest == NO_SITE || run.sites[run.latest].is_size) report(STOPPED);
    if (++run.refusals_in_a_row > run.bytes) report(STOPPED);
}

void registerValidation(int, char**) {
#ifdef _WIN32
    for (FILE* file : {stdin, stdout}) _setmode(_fileno(file), _O_BINARY);
#endif
    for (Long* field : {&run.most_bytes, &run.keeps_input, &run.head, &run.rounds}) *field = take();
    take_list(run.script);
    run.is_scripted = run.rounds == 0 && !run.script.empty();
    for (Long columns = take(); columns > 0; columns--) {
        size_t id = take();
        run.sites.resize(std::max(run.sites.size(), id + 1));
        Site& site = run.sites[id];
        site.is_size = take();
        site.wraps = take();
        take_list(site.picks);
        site.words.resize(take());
        for (std::string& text : site.words) take_list(text);
    }
    // An input that breaks a rule may crash the code that relies on the rule.
    for (int crash : {SIGABRT, SIGFPE, SIGILL, SIGSEGV}) std::signal(crash, stop);
    std::atexit(finish);
}

void setTestCase(int) { run.cases++; }

std::string format(GrowerText form, ...) {
    char text[BUFSIZ];
    va_list values;
    va_start(values, form);
    vsnprintf(text, sizeof text, form.text, values);
    va_end(values);
    return text;
}
