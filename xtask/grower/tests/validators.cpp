// One validator for each kind of input that must grow. The first argument chooses it.

#include "testlib.h"

namespace {

using Numbers = std::vector<int>;

int lone(int number) {
    inf.readEoln();
    return number;
}

void prefix_sums() {
    inf.readInts(lone(inf.readInt(1, 200000, "N")), 1, 1000000, "A");
    inf.readEoln();
}

void any_long() {
    for (int n = lone(inf.readInt(1, 100, "N")); n > 0; n--) {
        inf.readLong();
        inf.readEoln();
    }
}

void many_tests() {
    int total = 0;
    for (int tests = lone(inf.readInt(1, 100000, "T")); tests > 0; tests--) {
        int n = lone(inf.readInt(1, 200000, "N"));
        ensuref((total += n) <= 200000, "the sum of N is too large");
        inf.readInts(n, 1, n, "A");
        inf.readEoln();
    }
}

void made_up_tests() {
    for (int tests = lone(inf.readInt(1, 100000, "T")); tests > 0; tests--) {
        lone(inf.readInt(1, 1000000, "N"));
    }
}

void until_the_end() {
    int lines = 0;
    for (; !inf.eof(); lines++) lone(inf.readInt(1, 1000000000, "A"));
    ensuref(1 <= lines && lines <= 200000, "too many lines");
}

void until_a_marker() {
    for (int lines = 1; int n = lone(inf.readInt(0, 1000000, "N")); lines++) {
        ensuref(n % 2 == 0, "N is even");
        ensuref(lines <= 5000, "too many lines");
    }
}

void names_and_queries() {
    int n = inf.readInt(1, 100000, "N");
    inf.readSpace();
    int m = lone(inf.readInt(1, 100000, "M"));
    std::set<std::string> names;
    while (n--) ensuref(names.insert(inf.readLine("[a-z]{2,20}", "name")).second, "a name twice");
    while (m--) ensuref(names.count(inf.readLine("[a-z]{2,20}", "query")), "no such name");
}

void machine_in_a_room() {
    int rows = inf.readInt(6, 50, "R");
    inf.readSpace();
    int columns = lone(inf.readInt(6, 50, "C"));
    Numbers machine;
    for (int row = 0; row < rows; row++) {
        Numbers cells = inf.readInts(columns, -1, 1000, "A");
        inf.readEoln();
        ensuref(std::count(cells.begin() + 1, cells.end(), -1) == 0, "it is in the first column");
        if (cells[0] == -1) machine.push_back(row);
    }
    ensuref(machine.size() == 2 && machine[1] == machine[0] + 1, "it is two cells high");
    ensuref(machine.at(0) >= 2 && machine.at(1) <= rows - 3, "it is away from the walls");
}

void one_start() {
    int rows = inf.readInt(2, 300, "R");
    inf.readSpace();
    size_t columns = lone(inf.readInt(2, 200, "C"));
    std::string cells;
    while (rows--) {
        std::string row = inf.readLine("[.#S]+", "row");
        ensure(row.size() == columns);
        cells += row;
    }
    ensure(std::count(cells.begin(), cells.end(), 'S') == 1);
}

void tree() {
    int n = lone(inf.readInt(2, 10000, "N"));
    Numbers leader(n + 1);
    std::function<int(int)> find = [&](int v) {
        return leader[v] ? leader[v] = find(leader[v]) : v;
    };
    for (int edge = 1; edge < n; edge++) {
        int a = find(inf.readInt(1, n, "a"));
        inf.readSpace();
        int b = find(lone(inf.readInt(1, n, "b")));
        if (a != b) leader[b] = a;
        ensuref(a != b, "a cycle");
    }
}

void one_word() { ensure(inf.readLine("[A-Z]+", "S").size() <= 500000); }

void bounded_area() {
    int rows = inf.readInt(1, 100000, "R");
    inf.readSpace();
    int columns = lone(inf.readInt(1, 100000, "C"));
    ensure(1LL * rows * columns <= 10000);
    while (rows--) inf.readLine(format("[01]{%d}", columns), "row");
}

// Only lists of up to five numbers can keep this rule.
void stays_small() {
    int n = lone(inf.readInt(1, 1000, "N"));
    Numbers list = inf.readInts(n, 1, 5, "A");
    inf.readEoln();
    ensure(std::set<int>(list.begin(), list.end()).size() == list.size());
}

// The first inputs that the grower tries make this one give up after a single command.
void commands() {
    for (int m = lone(inf.readInt(1, 5000, "M")), stored = 0; m > 0; m--) {
        int command = lone(inf.readInt(1, 3, "command"));
        if (command == 2 && stored == 0) quitf(_fail, "nothing to remove");
        stored += command == 1;
    }
}

void impossible() { ensure(lone(inf.readInt(1, 9, "N")) > 9); }

void roads() {
    int n = inf.readInt(2, 1000, "N");
    inf.readSpace();
    int m = lone(inf.readInt(1, 10000, "M"));
    while (m--) {
        int from = inf.readInt(1, n, "from");
        inf.readSpace();
        int to = inf.readInt(1, n, "to");
        inf.readSpace();
        lone(inf.readInt(1, 1000000, "toll"));
        ensuref(from != to, "a loop");
    }
}

void scores() {
    int n = lone(inf.readInt(1, 1000, "N"));
    while (n--) {
        inf.readToken("[a-z]{1,10}", "name");
        inf.readSpace();
        lone(inf.readInt(1, 100, "score"));
    }
}

void sentences() {
    int n = lone(inf.readInt(1, 1000, "N"));
    while (n--) inf.readLine("[ ab]{1,5}", "sentence");
}

}  // namespace

int main(int argc, char** argv) {
    registerValidation(argc, argv);
#define NAMED(validator) {#validator, validator}
    std::map<std::string, void (*)()> validators = {NAMED(prefix_sums),
                                                    NAMED(any_long),
                                                    NAMED(many_tests),
                                                    NAMED(made_up_tests),
                                                    NAMED(until_the_end),
                                                    NAMED(until_a_marker),
                                                    NAMED(names_and_queries),
                                                    NAMED(machine_in_a_room),
                                                    NAMED(one_start),
                                                    NAMED(tree),
                                                    NAMED(one_word),
                                                    NAMED(bounded_area),
                                                    NAMED(stays_small),
                                                    NAMED(commands),
                                                    NAMED(impossible),
                                                    NAMED(roads),
                                                    NAMED(scores),
                                                    NAMED(sentences)};
    validators.at(argv[1])();
    inf.readEof();
}
