#pragma once

#include <cmath>
#include <cstdio>

inline int failures = 0;

inline void check(bool is_so, const char* what, int line) {
    if (!is_so) {
        std::fprintf(stderr, "line %d: %s\n", line, what);
        ++failures;
    }
}
#define CHECK(...) check(static_cast<bool>(__VA_ARGS__), #__VA_ARGS__, __LINE__)

inline bool is_about(double value, double wanted) {
    return std::abs(value - wanted) < 0.05;
}
