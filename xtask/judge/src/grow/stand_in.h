// Stands in for testlib.h. A validator that is built with it gets its input from grower.cpp.

// testlib's own guard, which turns the real header into an empty one.
#define _TESTLIB_H_

// Validators count on getting these from testlib.
#include <algorithm>
#include <cctype>
#include <climits>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <iostream>
#include <limits>
#include <map>
#include <set>
#include <sstream>
#include <string>
#include <vector>

namespace grow {

using Number = long long;
using Text = const std::string&;

// A site: one place in the validator's source that says `inf`.
struct Reader {
    int id;

    Number readLong(Number low = LLONG_MIN, Number high = LLONG_MAX, Text name = "") const;
    int readInt(int low = INT_MIN, int high = INT_MAX, Text name = "") const {
        return readLong(low, high, name);
    }
    std::vector<Number> readLongs(int count, Number low, Number high, Text name = "",
                                  int = 1) const;
    std::vector<int> readInts(int count, int low, int high, Text name = "", int = 1) const {
        std::vector<Number> list = readLongs(count, low, high, name);
        return {list.begin(), list.end()};
    }

    std::string readToken(Text pattern = "", Text name = "") const;
    std::string readLine(Text pattern = "", Text name = "") const;
    std::string readWord(Text pattern = "", Text name = "") const {
        return readToken(pattern, name);
    }
    std::string readString(Text pattern = "", Text name = "") const {
        return readLine(pattern, name);
    }
    double readDouble(double = 0, double = 0, Text name = "") const {
        return atof(readToken("", name).c_str());
    }
    double readStrictDouble(double, double, int, int, Text name = "") const {
        return readDouble(0, 0, name);
    }

    char readChar(char required) const;
    char readSpace() const { return readChar(' '); }
    void readEoln() const { readChar('\n'); }
    void readEof() const {}
    bool eof() const;
    bool seekEof() const { return eof(); }
};

void require(bool holds, const char* condition);

}  // namespace grow

#define inf (grow::Reader{__COUNTER__})
#define ensure(...) grow::require(bool(__VA_ARGS__), #__VA_ARGS__)
#define ensuref(condition, ...) grow::require(bool(condition), #condition)
#define quitf(...) std::_Exit(1)

void registerValidation(int argc = 0, char** argv = nullptr);
void setTestCase(int);
inline void unsetTestCase() {}

template <class... Values>
std::string format(const char* form, Values... values) {
    char text[1024];
    snprintf(text, sizeof text, form, values...);
    return text;
}

template <class Value>
std::string toString(const Value& value) {
    return std::to_string(value);
}
