// Chooses the number or the word that a site reads next.

#include <unordered_set>

namespace grow {

using Unsigned = unsigned long long;

// search.rs explains the fills and the recipe.
enum Fill { RANDOM, LEAST, GREATEST, EQUAL, RISING, FALLING, OPEN, DENSE, APART, SAMPLED };
enum Attempt { STATED_RANGES, HABITS, PLAIN };
enum ExitCode { REFUSED = 1, TOO_LARGE = 2 };
struct {
    Unsigned seed;
    int heading, lists, attempt;
    bool many;
    Number cap, divisor;
} recipe;

// Many validators make up a limit on test cases, so theirs is not worth reaching.
const Number MOST_CASES = 100;

// How far a site has got.
struct Progress {
    Number reads = 0, value = 0, line = -1, edge_end = -1;
    // The table that it is filling. Its height is 0 if that is unknown.
    Number row = 0, column = 0, height = 0, width = 1, table = -1, start = 0;
    Unsigned key = 0;
    std::map<Number, Number> rare_at;
    std::unordered_set<Unsigned> seen;
    Unsigned pairs_tried = 0;
};

std::map<int, Progress> progress;
std::string output;
bool has_cases;
Number line = 0, reads_in_line = 0, most_bytes = 64 << 20;
Unsigned line_hash = 0;

// SplitMix64.
Unsigned mix(Unsigned bits) {
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

Unsigned draw() { return mix(recipe.seed += 0x9e3779b97f4a7c15); }

// Where `index` goes in the permutation of 0..count that `key` names. Each round permutes the
// numbers below a power of two, and those that land too high go round again.
Unsigned shuffled(Unsigned index, Unsigned count, Unsigned key) {
    int bits = 64 - __builtin_clzll(count);
    do {
        for (int round = 0; round < 3; round++) {
            index = (index * (mix(key + round) | 1) + key) & ~0ULL >> (64 - bits);
            index ^= index >> (bits / 2 + 1);
        }
    } while (index >= count);
    return index;
}

Number evaluate(const Term& term) {
    return term.plus + (term.id < 0 ? 0 : term.times * progress[term.id].value);
}

// The first attempt goes by the stated ranges alone, since a habit may be only the generator's.
const Habits& habits_of(const Site& site) {
    static const Habits none;
    return recipe.attempt >= HABITS ? site.habits : none;
}

// The `index`th of the `count` values that a fill takes from 0..=top.
Unsigned pick(int fill, Unsigned top, Number index, Number count, Unsigned key, bool distinct) {
    Unsigned choices = top + (top < ULLONG_MAX);
    Unsigned nth = distinct ? index % choices : 0;
    Unsigned noise = mix(key + index);
    bool is_exception = !distinct && recipe.attempt < PLAIN && mix(noise) % 8 == 0;
    switch (fill) {
        case LEAST: return nth;
        case GREATEST: return top - nth;
        case EQUAL: return (mix(key) % choices + nth) % choices;
        case OPEN: return is_exception ? noise % choices : nth;
        case DENSE: return is_exception ? noise % choices : top - nth;
        // A number that stands alone falls to the middle, and rises to just below the top.
        case FALLING:
            return count == 1 ? top - top / 2
                              : top - pick(RISING, top, index, count, key, distinct);
        case RISING:
            if (count <= 1) return count == 1 ? top - (top > 0) : std::min<Unsigned>(index, top);
            if (choices < Unsigned(count)) return index % count * choices / count;
            return index % count * (choices / count) + noise % (choices / count);
        default: return distinct ? shuffled(nth, choices, key) : noise % choices;
    }
}

// Begins a list or a grid. Its first two rare symbols go far apart, and inside a border.
void start_table(const Site& site, Progress& at, Number height, Number width) {
    if (double(height) * width > most_bytes) std::_Exit(TOO_LARGE);
    at.row = at.column = at.pairs_tried = 0;
    at.height = height, at.width = std::max(width, 1LL), at.key = draw(), at.start = output.size();
    at.rare_at.clear();
    const Habits& habits = habits_of(site);
    Number cells = std::max(height, 1LL) * at.width;
    Number inset = habits.pinned.count(BORDER) ? at.width + 1 : !habits.pinned.empty();
    for (size_t i = 0; i < habits.rare.size() && cells > 2 * inset; i++) {
        Number place = i == 0   ? inset
                       : i == 1 ? cells - 1 - inset
                                : inset + draw() % (cells - 2 * inset);
        at.rare_at[place] = habits.rare[i];
    }
}

// Moves on to the site's next read, in a table that is `width` wide.
void advance(const Site& site, Progress& at, Number width) {
    bool starts_line = std::exchange(at.line, line) != line;
    at.row += starts_line;
    at.column = starts_line ? 0 : at.column + 1;
    Number table = site.rows.id < 0 ? 0 : progress[site.rows.id].reads;
    if (std::exchange(at.table, table) != table || (starts_line && at.row == at.height)) {
        at.seen.clear();
        start_table(site, at, evaluate(site.rows), width);
    }
    // The start of a table shows how large it will be.
    double bytes = output.size() - at.start,
           share = (at.row + double(at.column) / at.width) / at.height;
    bool is_telling =
        bytes > most_bytes / 64 && !is_unknown(site.columns) && (at.row > 0 || at.width > 1);
    if (is_telling && bytes > share * most_bytes) std::_Exit(TOO_LARGE);
}

// The value at the site's place in its table: one of `palette`, or else one of low..=high.
Number cell(const Site& site, const Progress& at, int fill, const Row& palette, Number low,
            Number high) {
    const Habits& habits = habits_of(site);
    for (auto pin : habits.pinned) {
        if (is_at(pin.first, at.row, at.column, at.height, at.width)) return pin.second;
    }
    bool is_mirrored = habits.symmetric && at.row > at.column;
    Number index = is_mirrored ? at.column * at.width + at.row : at.row * at.width + at.column;
    if (at.rare_at.count(index)) return at.rare_at.at(index);
    bool is_level = (fill == LEAST || fill == GREATEST || fill == EQUAL) && !habits.distinct;
    if (habits.rising != habits.falling && !is_level) fill = habits.rising ? RISING : FALLING;

    if (fill == SAMPLED && !habits.distinct && !habits.symmetric && !site.examples.empty()) {
        const Read& example = site.examples[at.reads % site.examples.size()];
        Number value = example.is_word ? example.text[at.column % std::max(example.value, 1LL)]
                                       : example.value;
        return palette.empty() || std::count(palette.begin(), palette.end(), value) ? value
                                                                                    : palette[0];
    }
    Unsigned top = palette.empty() ? (Unsigned(high) - low) / habits.step : palette.size() - 1;
    Unsigned nth = pick(fill, top, index, at.height * at.width, at.key, habits.distinct);
    // An open grid is mostly free cells, which are 0 or a dot.
    if (fill == OPEN && nth == 0) {
        if (palette.empty() && low <= 0 && 0 <= high) return 0;
        for (Number symbol : palette) {
            if (symbol == 0 || symbol == '0' || symbol == '.') return symbol;
        }
    }
    return palette.empty() ? low + nth * habits.step : palette[nth];
}

// The next edge among `count` vertices from 0. The first ones make a tree, which is a path, a star
// or random. No pair comes twice while there is another.
std::pair<Number, Number> next_edge(Progress& at, Number count) {
    if (count < 2) return {0, 0};
    bool is_path = recipe.lists == RISING || recipe.lists == GREATEST || recipe.lists == OPEN;
    Number index = at.seen.size(), to = index + 1;
    Number from = is_path ? index : recipe.lists == LEAST ? 0 : draw() % to;
    if (to < count) {
        at.seen.insert(from * count + to);
        return {from, to};
    }
    // All rising pairs come in a random order, then all falling ones, and so on.
    for (Unsigned pairs = count * count;;) {
        Unsigned round = at.pairs_tried / pairs,
                 pair = shuffled(at.pairs_tried++ % pairs, pairs, at.key);
        from = pair / count, to = pair % count;
        if (round % 2 == 0 ? from < to && (round > 0 || !at.seen.count(pair)) : from > to)
            return {from, to};
    }
}

// A size is as large as the recipe lets it be.
Number size(const Site& site, Number low, Number high) {
    if (site.counts_sizes && !recipe.many) return std::min(std::max(low, 1LL), high);
    if (site.counts_sizes && has_cases) high = std::min(high, MOST_CASES);
    if (site.repeats || !recipe.many) high = std::min(high, recipe.cap);
    return std::max(low, site.repeats || !recipe.many ? high / recipe.divisor : high);
}

// Whether a line that goes on with this hash is new in its list, or need not be.
bool is_fresh(const Site& site, Progress& at, Unsigned hash) {
    return !habits_of(site).distinct_lines || at.seen.insert(mix(line_hash + hash)).second;
}

// How many other numbers or words that stand alone have not been read yet.
Number lone_values_after(const Site& site) {
    return std::count_if(sites.begin(), sites.end(), [&](const auto& entry) {
        const Site& other = entry.second;
        return &other != &site && !other.repeats && !other.is_size && !progress[entry.first].reads;
    });
}

Number choose_number(const Site& site, Progress& at, Number low, Number high) {
    const Habits& habits = habits_of(site);
    advance(site, at, evaluate(site.columns));
    if (at.edge_end >= 0) return std::exchange(at.edge_end, -1);
    if (site.other_end >= 0 &&
        (site.is_surely_edge || recipe.lists == RISING || recipe.attempt >= PLAIN)) {
        // The first end may leave the last vertex to the second.
        Number count =
            high - low + 1 + (sites[site.other_end].examples[0].high > site.examples[0].high);
        auto edge = next_edge(at, count);
        if (site.edges_fall) std::swap(edge.first, edge.second);
        progress[site.other_end].edge_end = low + edge.second;
        return low + edge.first;
    }

    auto fits = [&](Number bound) { return low <= bound && bound <= high; };
    if (fits(habits.floor)) low = habits.floor;
    if (low < high) high -= habits.headroom;
    for (const Term& term : habits.at_most) high = fits(evaluate(term)) ? evaluate(term) : high;
    for (const Term& term : habits.at_least) low = fits(evaluate(term)) ? evaluate(term) : low;
    Number step = habits.step;
    while (step > 1 && low < high && (low % step - site.examples[0].value % step) % step) low++;
    if (site.is_size) return low + (size(site, low, high) - low) / step * step;

    bool is_heading = !site.repeats && at.reads == 0;
    int fill = is_heading ? recipe.heading : recipe.lists;
    if (fill == APART && is_heading) {
        Number later = lone_values_after(site);
        // From the second attempt on they fall, since one often has to be below the one before.
        if (later > 0) return std::min(high, low + (recipe.attempt >= HABITS ? later : 0));
        fill = GREATEST;
    }
    bool is_far_end = !site.starts_range && (site.ends_range || reads_in_line % 2);
    if (fill == APART) fill = high - low < 4 ? RANDOM : is_far_end ? GREATEST : LEAST;
    if (is_heading && high > 0) high = std::max(low, high / recipe.divisor);
    // Later attempts step back from the limit, in search of a prime or a place inside a border.
    if (is_heading && recipe.attempt >= PLAIN)
        high -= std::min<Unsigned>(draw() % 16, (Unsigned(high) - low) / 4);
    Number value = cell(site, at, fill, habits.palette, low, high);
    auto is_allowed = [&] {
        return all(habits.unlike, [&](const Term& term) { return evaluate(term) != value; }) &&
               is_fresh(site, at, value);
    };
    for (int tries = 0; tries < 300 && !is_allowed(); tries++) {
        value = low + pick(RANDOM, Unsigned(high) - low, 0, 0, draw(), false);
    }
    return std::max(low, std::min(high, value));
}

// `alphabet` and `limit` are what the word's pattern states, if anything.
std::string choose_word(const Site& site, Progress& at, const Row& alphabet, Number limit) {
    if (site.examples.empty()) std::_Exit(REFUSED);
    if (!site.vocabulary.empty())
        return site.vocabulary[choose_number(site, at, 0, site.vocabulary.size() - 1)];
    const std::string& example = site.examples[at.reads % site.examples.size()].text;
    if (recipe.heading == SAMPLED && site.length.times == 0) return example;

    int fill = recipe.lists;
    bool is_row = is_grid_row(site);
    Number length = is_row ? evaluate(site.length) : size(site, 1, limit);
    // A pattern of half its text's length has the most letters to compare.
    bool is_pattern = !is_row && !site.repeats && line > 0 && lone_values_after(site) == 0;
    if (is_pattern && fill == LEAST) length = (length + 1) / 2;
    advance(site, at, length);
    const Row& palette = recipe.attempt >= HABITS ? site.habits.palette
                         : alphabet.empty()       ? site.alphabet
                                                  : alphabet;
    if (palette.empty()) return "";
    // Whole copies of an example keep its brackets balanced.
    if (fill == SAMPLED && !is_row && length > Number(example.size()) && !example.empty())
        length -= length % example.size();
    std::string word;
    for (int tries = 0; tries < 100; tries++, fill = RANDOM) {
        if (!is_row) start_table(site, at, 1, length);
        if (tries > 0) at.key = draw();
        word.clear();
        for (at.column = 0; at.column < length; at.column++)
            word += char(cell(site, at, fill, palette, 0, 0));
        // No number begins with 0, and no line begins or ends with a space.
        if (!is_row && recipe.attempt >= HABITS && !example.empty()) {
            if (word[0] == '0' || word[0] == ' ' || word[0] == '-') word[0] = example[0];
            if (word.back() == ' ') word.back() = example.back();
        }
        if (is_fresh(site, at, std::hash<std::string>()(word))) break;
    }
    return word;
}

}  // namespace grow
