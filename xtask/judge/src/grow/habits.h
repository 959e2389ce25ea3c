// Learns from the samples what legal content looks like.

namespace grow {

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
            if (line < 0 || (starts_row && has_one_row) || (read.is_word && !is_grid_row(site)))
                tables.emplace_back();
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
                habits.symmetric &= table[row].size() == table.size() &&
                                    row < table[column].size() && table[column][row] == cell;
                for (int place = 0; place < PLACES; place++) {
                    if (is_at(place, row, column, table.size(), table[row].size()))
                        found_at[place].insert(cell);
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
    bool has_one_range =
        all(site.examples, [&](const Read& read) { return read.high == first.high; });
    bool has_few_values = counts.size() <= 10 && counts.size() * 4 < site.examples.size();
    if (first.is_word || (has_one_range && has_few_values && !site.is_size)) {
        for (const auto& entry : counts) {
            // A symbol is rare if no table has many, as with a start. One that every table has is
            // put in at least once.
            Number most = *std::max_element(entry.second.begin(), entry.second.end());
            bool is_everywhere = entry.second.size() == tables.size() && longest > 1;
            bool is_fixed =
                is_everywhere && all(entry.second, [&](Number count) { return count == most; });
            bool is_rare =
                counts.size() <= 12 && most <= 10 && size_t(most) * (is_fixed ? 3 : 10) < longest;
            bool is_pinned =
                !all(habits.pinned, [&](auto pin) { return pin.second != entry.first; });
            if (!is_pinned)
                habits.rare.insert(habits.rare.end(), is_rare ? most : is_everywhere, entry.first);
            if (!is_rare) habits.palette.push_back(entry.first);
            site.alphabet.push_back(entry.first);
        }
        if (habits.palette.empty()) habits.palette = site.alphabet;
    } else if (!counts.empty()) {
        Number least = counts.begin()->first;
        // An excluded value is mostly the least, such as the 0 that ends the input.
        if (least > first.low && least <= first.low + 2) habits.floor = least;
        for (Number step : {2, 3, 4, 5, 10, 100}) {
            auto is_on_step = [&](const auto& entry) {
                return (entry.first % step - least % step) % step == 0;
            };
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
            are_neighbours &=
                earlier + 1 == &read && std::abs(double(earlier->high) - read.high) <= 1;
            are_new &= edges.insert(pairs.back()).second;
        }
    }
    bool differs = all(pairs, [](auto pair) { return pair.first != pair.second; });
    // Numbers that never come close are in order only because their ranges are.
    bool comes_close =
        !all(pairs, [](auto pair) { return std::abs(double(pair.first) - pair.second) > 1; });
    if (!comes_close && site.examples[0].high != other.examples[0].high) return;
    bool rises = all(pairs, [](auto pair) { return pair.first <= pair.second; });
    bool falls = all(pairs, [](auto pair) { return pair.first >= pair.second; });
    if (rises) site.habits.at_least.push_back({other_id, 1, differs});
    if (falls) site.habits.at_most.push_back({other_id, 1, -Number(differs)});
    if (differs) site.habits.unlike.push_back({other_id, 1, 0});
    if (rises && differs && !other.is_size) other.habits.headroom = 1;
    if (rises && other.repeats && !other.is_size) other.starts_range = site.ends_range = true;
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

// `asks_for_end` is whether the validator loops until the input ends.
void learn(bool asks_for_end) {
    gather_examples();
    take_end_marker();
    for (auto& entry : sites) learn_layout(entry.first, entry.second);
    for (auto& entry : sites) {
        int id = entry.first;
        Site& site = entry.second;
        if (site.examples[0].is_word) learn_word(id, site);
        if (asks_for_end && loop_head < 0 && is_unknown(site.rows)) loop_head = id;
        if (site.is_size && site.repeats && site.rows.id >= 0)
            sites[site.rows.id].counts_sizes = true;
        // Lines that each have a size of their own are lists of their own.
        int width = std::max(site.columns.id, site.length.id);
        size_t tables = site.rows.id < 0 ? samples.size() : sites[site.rows.id].examples.size();
        if (width >= 0 && sites[width].examples.size() > tables) site.rows = {-1, 0, 1};
        learn_values(site, tables_of(id, site));
        site.habits.distinct_lines = has_distinct_lines(id, site);
    }
    for (auto& entry : sites) {
        for (auto& other : sites) {
            bool are_numbers =
                !entry.second.examples[0].is_word && !other.second.examples[0].is_word;
            if (are_numbers && other.first != entry.first)
                learn_order(entry.first, entry.second, other.first, other.second);
        }
    }
}

}  // namespace grow
