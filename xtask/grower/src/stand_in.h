// Stands in for testlib.h. A validator that is built with it gets its input from stand_in.cpp.

// This is testlib's own guard, which turns the real header into an empty one.
#ifndef _TESTLIB_H_
#define _TESTLIB_H_

// Validators count on getting these from testlib.
#include <algorithm>
#include <climits>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <functional>
#include <limits>
#include <map>
#include <set>
#include <string>
#include <vector>

// A name or a pattern. It borrows its text, so that a read allocates nothing.
struct GrowerText {
    const char* text;
    GrowerText(const char* text = "") : text(text) {}
    GrowerText(const std::string& text) : text(text.c_str()) {}
};

// A site: one place in the validator's source that says `inf`.
struct GrowerSite {
    using Text = GrowerText;
    using Long = long long;
    int id;

    int readInt(int low = INT_MIN, int high = INT_MAX, Text name = {});
    Long readLong(Long low = LLONG_MIN, Long high = LLONG_MAX, Text name = {});
    std::vector<int> readInts(int count, int low, int high, Text name = {}, int base = 1);
    std::vector<Long> readLongs(int count, Long low, Long high, Text name = {}, int base = 1);
    double readDouble(double low = -HUGE_VAL, double high = HUGE_VAL, Text name = {});
    double readStrictDouble(double low, double high, int, int, Text name = {});
    std::string readToken(Text pattern = {}, Text name = {});
    std::string readWord(Text pattern = {}, Text name = {}) { return readToken(pattern, name); }
    std::string readLine(Text pattern = {}, Text name = {});
    std::string readString(Text pattern = {}, Text name = {}) { return readLine(pattern, name); }
    char readChar();
    char readChar(char required);
    char readSpace() { return readChar(' '); }
    void readEoln() { readChar('\n'); }
    void readEof() {}
    bool eof();
    bool seekEof() { return eof(); }
};

// Notes that the rule on this line of the validator is broken.
void growerRefuse(int line);

#define inf (GrowerSite{__COUNTER__})
#define ensure(...) ((__VA_ARGS__) ? void() : growerRefuse(__LINE__))
#define ensuref(condition, ...) ensure(condition)
#define quitf(...) std::abort()

void registerValidation(int argc = 0, char** argv = nullptr);
void setTestCase(int);
inline void unsetTestCase() {}
std::string format(GrowerText form, ...);

template <class Number>
std::string toString(Number number) {
    return std::to_string(number);
}
#define vtos toString

#endif
