// Learns from the samples how an input is laid out: which sites read sizes, and of what.

namespace grow {

// One read of a sample. A word's value is its length, and `high` is the limit on that, or 0.
struct Read {
    int id;
    bool is_word;
    Number line, low, high, value;
    std::string text;
};
using Sample = std::vector<Read>;
using Row = std::vector<Number>;
// One list or grid, of numbers or of characters.
using Table = std::vector<Row>;

// `times` the latest value of the site `id`, `plus` a constant. All zeros stand for "unknown".
struct Term {
    int id = -1;
    Number times = 0, plus = 0;
};

enum Place { FIRST, LAST, BORDER, DIAGONAL, PLACES };

// What holds in every sample, and so may be a rule of the problem.
struct Habits {
    bool distinct = false, rising = false, falling = false, symmetric = false,
         distinct_lines = false;
    // `headroom` is what a number leaves below its limit, for a greater one that follows.
    Number step = 1, floor = LLONG_MIN, headroom = 0;
    std::vector<Term> at_least, at_most, unlike;
    // The symbols that fill a table, and those of which it has only a few.
    Row palette, rare;
    std::map<int, Number> pinned;
};

struct Site {
    std::vector<Read> examples;
    // How many lines its table has, how often it reads in a line, and how long its words are.
    Term rows, columns, length;
    // A size gives the length of a list or a word, or bounds the values of a list.
    bool is_size = false, repeats = false, counts_sizes = false;
    // Words that do not grow are taken whole from here, and count as their indices.
    std::vector<std::string> vocabulary;
    Row alphabet;
    // The next site, if the two may read an edge. They surely do if no pair is a loop or comes
    // twice.
    int other_end = -1;
    bool is_surely_edge = false, edges_fall = false;
    // Whether a later number of its line is never less, and whether an earlier one is never greater.
    bool starts_range = false, ends_range = false;
    Habits habits;
};

std::map<int, Site> sites;
std::vector<Sample> samples;
// A loop that no size counts: its first site, and the line that ends it unless the input's end
// does.
int loop_head = -1;
Sample end_marker;

template <class Items, class Test>
bool all(const Items& items, Test test) {
    return std::all_of(items.begin(), items.end(), test);
}

template <class Items>
bool are_distinct(const Items& items) {
    return std::set<typename Items::value_type>(items.begin(), items.end()).size() == items.size();
}

bool is_at(int place, Number row, Number column, Number height, Number width) {
    bool top = row == 0, bottom = row == height - 1, left = column == 0,
         right = column == width - 1;
    if (place == FIRST) return top && left;
    if (place == LAST) return bottom && right;
    return height > 1 && width > 1 &&
           (place == BORDER ? top || bottom || left || right : row == column);
}

// Pairs of a value of one site and a measure of another.
using Points = std::vector<std::pair<Number, Number>>;
enum Measure { ROWS, COLUMNS, LENGTH, HIGH };

// What the site `id` measures each time, against the latest value of the site `by`, or of none.
Points measure(int id, Measure what, int by) {
    Points points;
    for (const Sample& sample : samples) {
        Number latest = -1, line = -1;
        if (what == ROWS && by < 0) points.push_back({0, 0});
        for (const Read& read : sample) {
            if (read.id == by) latest = read.value;
            if (read.id == by && what == ROWS) points.push_back({latest, 0});
            if (read.id != id) continue;
            if (by >= 0 && (latest < 0 || latest > INT_MAX)) return {};
            bool starts_line = std::exchange(line, read.line) != read.line;
            if (what == COLUMNS && starts_line) points.push_back({latest, 0});
            if (what == COLUMNS || (what == ROWS && starts_line)) points.back().second++;
            if (what == LENGTH) points.push_back({latest, read.value});
            if (what == HIGH) points.push_back({latest, read.high});
        }
    }
    return points;
}

// The term that gives a measure of a site in all samples. Of two that do, it is the later.
Term fit(int id, Measure what) {
    for (auto by = sites.rbegin(); by != sites.rend(); ++by) {
        Points points = by->first == id ? Points() : measure(id, what, by->first);
        if (points.empty()) continue;
        auto least = *std::min_element(points.begin(), points.end());
        auto most = *std::max_element(points.begin(), points.end());
        if (most.first > INT_MAX || least.first < 0 || most.second < 2) continue;
        Number span = most.first - least.first;
        Number times = span == 0 ? 1 : (most.second - least.second) / span;
        Number plus = span == 0 ? 0 : most.second - times * most.first;
        auto fits = [&](auto point) {
            return point.second == std::max(0LL, times * point.first + plus);
        };
        if (times > 0 && all(points, fits)) return {by->first, times, plus};
    }
    Points points = measure(id, what, -1);
    bool is_constant = all(points, [&](auto point) { return point.second == points[0].second; });
    return {-1, 0, is_constant ? points[0].second : 0};
}

bool is_grid_row(const Site& site) { return site.length.times > 0 || site.length.plus > 1; }

bool is_unknown(const Term& term) { return term.times == 0 && term.plus == 0; }

void learn_layout(int id, Site& site) {
    site.rows = fit(id, ROWS);
    site.columns = fit(id, COLUMNS);
    bool has_one_line = all(measure(id, ROWS, -1), [](auto point) { return point.second <= 1; });
    site.repeats = !has_one_line || site.columns.times > 0 || site.columns.plus != 1;
    if (site.examples[0].is_word) site.length = fit(id, LENGTH);
    int bound = fit(id, HIGH).id;
    if (bound >= 0 && sites[bound].examples.size() < site.examples.size())
        sites[bound].is_size = true;
    for (int size : {site.rows.id, site.columns.id, site.length.id}) {
        if (size >= 0) sites[size].is_size = true;
    }
}

Number index_of(Text word, const Site& site) {
    const auto& words = site.vocabulary;
    return std::lower_bound(words.begin(), words.end(), word) - words.begin();
}

// A word is a row of a grid, or has a length that grows, or is one of a vocabulary.
void learn_word(int id, Site& site) {
    const Number GUESSED_LIMIT = 1000000;
    const size_t FEW_WORDS = 12;
    std::set<std::string> words;
    for (const Read& read : site.examples) words.insert(read.text);
    bool is_plain = !site.repeats ||
                    all(words, [](Text word) { return word.find_first_of(". :") == word.npos; });
    Number& limit = site.examples[0].high;
    if (limit == 0 && is_unknown(site.length) && words.size() > FEW_WORDS && is_plain)
        limit = GUESSED_LIMIT;
    // Random characters make no decimal, and its length is no size.
    auto is_digits = [](Text word) { return word.find_first_not_of("+-.0123456789") == word.npos; };
    auto is_whole = [](Text word) { return word.find('.') == word.npos; };
    bool is_decimal = all(words, is_digits) && !all(words, is_whole) && is_unknown(site.length);
    if (site.length.times > 0 || (limit > 1 && !is_decimal)) {
        site.is_size |= !is_grid_row(site);
        return;
    }
    site.is_size = false;
    site.vocabulary.assign(words.begin(), words.end());
    Number last = words.size() - 1;
    auto number = [&](Read& read) {
        if (read.id != id) return;
        read = {id, false, read.line, 0, last, index_of(read.text, site), read.text};
    };
    std::for_each(site.examples.begin(), site.examples.end(), number);
    for (Sample& sample : samples) std::for_each(sample.begin(), sample.end(), number);
}

void gather_examples() {
    sites.clear();
    for (const Sample& sample : samples) {
        for (const Read& read : sample) sites[read.id].examples.push_back(read);
    }
}

// If all samples end alike, at a site that no size counts, that line is a marker and no example.
void take_end_marker() {
    auto last_line = [](Sample& sample) {
        return std::find_if(sample.begin(), sample.end(),
                            [&](const Read& read) { return read.line == sample.back().line; });
    };
    Sample marker(last_line(samples[0]), samples[0].end());
    for (Sample& sample : samples) {
        if (last_line(sample)->id != marker[0].id || last_line(sample)->text != marker[0].text)
            return;
    }
    if (!is_unknown(fit(marker[0].id, ROWS))) return;
    end_marker = marker;
    loop_head = marker[0].id;
    for (Sample& sample : samples) sample.erase(last_line(sample), sample.end());
    gather_examples();
}

}  // namespace grow
