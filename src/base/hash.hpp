// Hashing. Every random number in motes is a hash of what it is for, so none depends on the order of work.
#pragma once

#include <cstdint>
#include <cstring>
#include <string_view>
#include <type_traits>

namespace motes::detail {

template <class To, class From>
To bit_copy(const From& from) {
    static_assert(sizeof(To) == sizeof(From));
    To to;
    std::memcpy(static_cast<void*>(&to), &from, sizeof to);
    return to;
}

inline constexpr std::uint32_t mix_first = 0x85EBCA6B;
inline constexpr std::uint32_t mix_second = 0xC2B2AE35;

/// MurmurHash3's finaliser. simd/lanes-inl.hpp has the same function for vectors.
constexpr std::uint32_t mix(std::uint32_t x) {
    x = (x ^ (x >> 16U)) * mix_first;
    x = (x ^ (x >> 13U)) * mix_second;
    return x ^ (x >> 16U);
}

constexpr std::uint32_t unmix(std::uint32_t x) {
    x = (x ^ (x >> 16U)) * 0x7ED1B41DU;
    x = (x ^ (x >> 13U) ^ (x >> 26U)) * 0xA5CB9243U;
    return x ^ (x >> 16U);
}

constexpr std::uint32_t unmixed_seed(std::uint32_t id, std::uint32_t run_seed) {
    return id * 0x9E3779B1U + run_seed;
}

/// A particle stores one word, its seed, from which all its random numbers follow. `run_seed` stands for the instance's
/// seed and the emitter's name. Each step can be undone, so the id need not be stored.
constexpr std::uint32_t seed_of(std::uint32_t id, std::uint32_t run_seed) {
    return mix(unmixed_seed(id, run_seed));
}

constexpr std::uint32_t id_of(std::uint32_t seed, std::uint32_t run_seed) {
    return (unmix(seed) - run_seed) * 0x0E8B2F51U;
}

static_assert(id_of(seed_of(123456789, 42), 42) == 123456789);

/// Uniform in [0, 1). `salt` stands for the name of the setting. A seed is mixed already, so this can be short.
constexpr double uniform(std::uint32_t seed, std::uint32_t salt) {
    const std::uint32_t x = (seed ^ salt) * mix_first;
    return (((x ^ (x >> 15U)) * mix_second) >> 8U) * 0x1p-24;
}

/// Hashes a sequence of values, whatever their layout in memory.
class Hasher {
public:
    template <class... Values>
    Hasher& add(const Values&... values) {
        (add_one(values), ...);
        return *this;
    }

    std::uint64_t value() const { return state_; }
    std::uint32_t value32() const { return static_cast<std::uint32_t>(state_ >> 32U); }

private:
    template <class T>
    void add_one(const T& value) {
        if constexpr (std::is_floating_point_v<T>) {
            add_word(bit_copy<std::uint64_t>(static_cast<double>(value) + 0.0)); // Adding 0 turns -0 into 0.
        } else if constexpr (std::is_integral_v<T>) {
            add_word(static_cast<std::uint64_t>(value));
        } else {
            const std::string_view text = value;
            for (const char c : text) {
                add_word(static_cast<unsigned char>(c));
            }
            add_word(text.size());
        }
    }

    // One round of SplitMix64.
    void add_word(std::uint64_t word) {
        std::uint64_t x = (state_ ^ word) + 0x9E3779B97F4A7C15;
        x = (x ^ (x >> 30U)) * 0xBF58476D1CE4E5B9;
        x = (x ^ (x >> 27U)) * 0x94D049BB133111EB;
        state_ = x ^ (x >> 31U);
    }

    std::uint64_t state_ = 0;
};

} // namespace motes::detail
