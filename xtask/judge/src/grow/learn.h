// Learns from small legal inputs what each site reads: its place in the layout, and its habits.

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
    bool distinct = false, rising = false, falling = false, symmetric = false, distinct_lines = false;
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
    // The next site, if the two may read an edge. They surely do if no pair is a loop or comes twice.
    int other_end = -1;
    bool is_surely_edge = false, edges_fall = false;
    Habits habits;
};

std::map<int, Site> sites;
std::vector<Sample> samples;
// A loop that no size counts: its first site, and the line that ends it unless the input's end does.
int loop_head = -1;
Sample end_marker;

template <class Items, class Test>
bool all(const Items& items, Test test) { return std::all_of(items.begin(), items.end(), test); }

template <class Items>
bool are_distinct(const Items& items) {
    return std::set<typename Items::value_type>(items.begin(), items.end()).size() == items.size();
}

bool is_at(int place, Number row, Number column, Number height, Number width) {
    bool top = row == 0, bottom = row == height - 1, left = column == 0, right = column == width - 1;
    if (place == FIRST) return top && left;
    if (place == LAST) return bottom && right;
    return height > 1 && width > 1 && (place == BORDER ? top || bottom || left || right : row == column);
}

// Pairs of a value of one site and a measure of another.
using Points = std::vector<std::pair<Number, Number>>;
enum Measure { ROWS, COLUMNS, LENGTH, HIGH };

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
            if (what == LENGTH || what == HIGH) points.push_back({latest, what == HIGH ? read.high : read.value});
            else points.back().second += what == COLUMNS || starts_line;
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
        Number times = most.first == least.first ? 1 : (most.second - least.second) / (most.first - least.first);
        Number plus = most.first == least.first ? 0 : most.second - times * most.first;
        auto fits = [&](auto point) { return point.second == std::max(0LL, times * point.first + plus); };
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
    if (bound >= 0 && sites[bound].examples.size() < site.examples.size()) sites[bound].is_size = true;
    for (int size : {site.rows.id, site.columns.id, site.length.id}) {
        if (size >= 0) sites[size].is_size = true;
    }
}

// A word is a row of a grid, or has a length that grows, or is one of a vocabulary.
void learn_word(int id, Site& site) {
    const Number GUESSED_LIMIT = 1000000;
    const size_t FEW_WORDS = 12;
    std::set<std::string> words;
    for (const Read& read : site.examples) words.insert(read.text);
    bool is_plain = !site.repeats || all(words, [](Text word) { return word.find_first_of(". :") == word.npos; });
    Number& limit = site.examples[0].high;
    if (limit == 0 && is_unknown(site.length) && words.size() > FEW_WORDS && is_plain) limit = GUESSED_LIMIT;
    if (site.length.times > 0 || limit > 1) {
        site.is_size |= !is_grid_row(site);
        return;
    }
    site.is_size = false;
    site.vocabulary.assign(words.begin(), words.end());
    auto number = [&](Read& read) {
        auto place = std::lower_bound(site.vocabulary.begin(), site.vocabulary.end(), read.text);
        if (read.id == id) read = {id, false, read.line, 0, Number(words.size()) - 1, place - site.vocabulary.begin(), read.text};
    };
    std::for_each(site.examples.begin(), site.examples.end(), number);
    for (Sample& sample : samples) std::for_each(sample.begin(), sample.end(), number);
}

// The site's lists or grids in the samples. A new one begins when its size is read again.
std::vector<Table> tables_of(int id, const Site& site) {
    std::vector<Table> tables;
    for (const Sample& sample : samples) {
        Number line = -1;
        for (const Read& read : sample) {
            if (read.id == site.rows.id) line = -1;
            if (read.id != id) continue;
            bool has_one_row = site.rows.id < 0 && site.rows.plus == 1;
            bool starts_row = line != read.line || read.is_word;
            if (line < 0 || (starts_row && has_one_row) || (read.is_word && !is_grid_row(site))) tables.emplace_back();
            if (starts_row) tables.back().emplace_back();
            line = read.line;
            if (read.is_word) tables.back().back().assign(read.text.begin(), read.text.end());
            else tables.back().back().push_back(read.value);
        }
    }
    return tables;
}

// Learns how values lie in a table, and gives the size of the largest.
size_t learn_arrangement(Habits& habits, const std::vector<Table>& tables) {
    std::set<Number> found_at[PLACES];
    size_t longest = 0;
    habits.distinct = habits.rising = habits.falling = habits.symmetric = true;
    for (const Table& table : tables) {
        Row cells;
        for (size_t row = 0; row < table.size(); row++) {
            for (size_t column = 0; column < table[row].size(); column++) {
                Number cell = table[row][column];
                cells.push_back(cell);
                habits.symmetric &= table[row].size() == table.size() && row < table[column].size() && table[column][row] == cell;
                for (int place = 0; place < PLACES; place++) {
                    if (is_at(place, row, column, table.size(), table[row].size())) found_at[place].insert(cell);
                }
            }
        }
        habits.distinct &= are_distinct(cells);
        habits.rising &= std::is_sorted(cells.begin(), cells.end());
        habits.falling &= std::is_sorted(cells.rbegin(), cells.rend());
        longest = std::max(longest, cells.size());
    }
    if (longest < 2) habits = Habits();
    for (int place = 0; place < PLACES && longest > 1 && tables.size() > 4; place++) {
        if (found_at[place].size() == 1) habits.pinned[place] = *found_at[place].begin();
    }
    return longest;
}

// Learns which values occur: a few symbols, of which some are rare, or else numbers in even steps.
void learn_values(Site& site, const std::vector<Table>& tables) {
    Habits& habits = site.habits;
    size_t longest = learn_arrangement(habits, tables);
    // For each value, how often it is in each table that has it.
    std::map<Number, Row> counts;
    for (const Table& table : tables) {
        std::map<Number, Number> tally;
        for (const Row& row : table) {
            for (Number cell : row) tally[cell]++;
        }
        for (auto entry : tally) counts[entry.first].push_back(entry.second);
    }
    const Read& first = site.examples[0];
    bool has_one_range = all(site.examples, [&](const Read& read) { return read.high == first.high; });
    bool has_few_values = counts.size() <= 10 && counts.size() * 4 < site.examples.size();
    if (first.is_word || (has_one_range && has_few_values && !site.is_size)) {
        for (const auto& entry : counts) {
            Number most = *std::max_element(entry.second.begin(), entry.second.end());
            bool is_everywhere = entry.second.size() == tables.size() && longest > 1;
            bool is_fixed = is_everywhere && all(entry.second, [&](Number count) { return count == most; });
            bool is_rare = counts.size() <= 12 && most <= 10 && size_t(most) * (is_fixed ? 3 : 10) < longest;
            bool is_pinned = !all(habits.pinned, [&](auto pin) { return pin.second != entry.first; });
            if (!is_pinned) habits.rare.insert(habits.rare.end(), is_rare ? most : is_everywhere, entry.first);
            if (!is_rare) habits.palette.push_back(entry.first);
            site.alphabet.push_back(entry.first);
        }
        if (habits.palette.empty()) habits.palette = site.alphabet;
    } else if (!counts.empty()) {
        Number least = counts.begin()->first;
        if (least > first.low && least <= first.low + 2) habits.floor = least;
        for (Number step : {2, 3, 4, 5, 10, 100}) {
            auto is_on_step = [&](const auto& entry) { return (entry.first % step - least % step) % step == 0; };
            if (counts.size() > 4 && all(counts, is_on_step)) habits.step = step;
        }
    }
}

// Compares a number with one that comes before it in its line, or with one that is read only once.
void learn_order(int id, Site& site, int other_id, Site& other) {
    Points pairs;
    bool are_neighbours = other.repeats && site.rows.id >= 0, are_new = true;
    std::set<std::pair<Number, Number>> edges;
    for (const Sample& sample : samples) {
        const Read* earlier = nullptr;
        for (const Read& read : sample) {
            if (read.id == site.rows.id) edges.clear();
            if (read.id == other_id) earlier = &read;
            if (read.id != id) continue;
            if (!earlier || (other.repeats && !other.is_size && earlier->line != read.line)) return;
            pairs.push_back({earlier->value, read.value});
            are_neighbours &= earlier + 1 == &read && std::abs(double(earlier->high) - read.high) <= 1;
            are_new &= edges.insert(pairs.back()).second;
        }
    }
    bool differs = all(pairs, [](auto pair) { return pair.first != pair.second; });
    // Numbers that never come close are in order only because their ranges are.
    bool comes_close = !all(pairs, [](auto pair) { return std::abs(double(pair.first) - pair.second) > 1; });
    if (!comes_close && site.examples[0].high != other.examples[0].high) return;
    bool rises = all(pairs, [](auto pair) { return pair.first <= pair.second; });
    bool falls = all(pairs, [](auto pair) { return pair.first >= pair.second; });
    if (rises) site.habits.at_least.push_back({other_id, 1, differs});
    if (falls) site.habits.at_most.push_back({other_id, 1, -Number(differs)});
    if (differs) site.habits.unlike.push_back({other_id, 1, 0});
    if (rises && differs && !other.is_size) other.habits.headroom = 1;
    if (are_neighbours && fit(id, HIGH).id >= 0) {
        other.other_end = id;
        other.is_surely_edge = differs && are_new;
        other.edges_fall = falls;
    }
}

// Whether the lines of a list, as far as this site, never repeat.
bool has_distinct_lines(int id, const Site& site) {
    for (const Sample& sample : samples) {
        std::set<std::string> seen;
        std::string text;
        for (size_t i = 0; i < sample.size(); i++) {
            if (sample[i].id == site.rows.id) seen.clear();
            if (i > 0 && sample[i - 1].line != sample[i].line) text.clear();
            text += sample[i].text + ' ';
            if (sample[i].id == id && !seen.insert(text).second) return false;
        }
    }
    return site.repeats && site.columns.times == 0 && !site.is_size;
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
        return std::find_if(sample.begin(), sample.end(), [&](const Read& read) { return read.line == sample.back().line; });
    };
    Sample marker(last_line(samples[0]), samples[0].end());
    for (Sample& sample : samples) {
        if (last_line(sample)->id != marker[0].id || last_line(sample)->text != marker[0].text) return;
    }
    if (!is_unknown(fit(marker[0].id, ROWS))) return;
    end_marker = marker;
    loop_head = marker[0].id;
    for (Sample& sample : samples) sample.erase(last_line(sample), sample.end());
    gather_examples();
}

void learn(bool asks_for_end) {
    gather_examples();
    take_end_marker();
    for (auto& entry : sites) learn_layout(entry.first, entry.second);
    for (auto& entry : sites) {
        int id = entry.first;
        Site& site = entry.second;
        if (site.examples[0].is_word) learn_word(id, site);
        if (asks_for_end && loop_head < 0 && is_unknown(site.rows)) loop_head = id;
        if (site.is_size && site.repeats && site.rows.id >= 0) sites[site.rows.id].counts_sizes = true;
        // Lines that each have a size of their own are lists of their own.
        int width = std::max(site.columns.id, site.length.id);
        if (width >= 0 && sites[width].examples.size() > (site.rows.id < 0 ? samples.size() : sites[site.rows.id].examples.size())) {
            site.rows = {-1, 0, 1};
        }
        learn_values(site, tables_of(id, site));
        site.habits.distinct_lines = has_distinct_lines(id, site);
    }
    for (auto& entry : sites) {
        for (auto& other : sites) {
            bool are_numbers = !entry.second.examples[0].is_word && !other.second.examples[0].is_word;
            if (are_numbers && other.first != entry.first) learn_order(entry.first, entry.second, other.first, other.second);
        }
    }
}

}  // namespace grow
