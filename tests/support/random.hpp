// Seeded chance for the property tests.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <random>

namespace motes::test {

class Random {
public:
    explicit Random(unsigned seed) : engine_(seed) {}

    std::size_t below(std::size_t end) { return engine_() % end; }
    bool one_in(std::size_t count) { return below(count) == 0; }
    double between(double low, double high) { return low + (high - low) * static_cast<double>(engine_()) * 0x1p-32; }

    template <class Items>
    const auto& one_of(const Items& items) {
        return std::data(items)[below(std::size(items))];
    }
    template <class T>
    T one_of(std::initializer_list<T> items) {
        return items.begin()[below(items.size())];
    }

private:
    std::mt19937 engine_;
};

} // namespace motes::test
