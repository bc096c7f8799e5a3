// What kernels pass to each other: a value for each particle of a block, held as one constant where it can be.
#pragma once

#include "base/memory.hpp"
#include "motes/types.hpp"
#include "simd/target.hpp"

#include <array>
#include <cstdint>
#include <cstdlib>
#include <utility>

namespace motes::detail {

/// The most particles that a kernel sees at once: few enough that a block's columns stay in the first-level cache.
inline constexpr std::size_t block_size = 256;

/// A constant or a column. A column from a Scratch goes back to it with the last Operand that names it.
class Operand {
public:
    Operand(float constant = 0) : constant_(constant) {}
    explicit Operand(float* column, std::uint8_t* users = nullptr) : column_(column), users_(users) { hold(); }
    Operand(const Operand& other) : column_(other.column_), users_(other.users_), constant_(other.constant_) { hold(); }
    Operand(Operand&& other) noexcept
        : column_(other.column_), users_(std::exchange(other.users_, nullptr)), constant_(other.constant_) {}
    Operand& operator=(Operand other) noexcept {
        column_ = other.column_;
        constant_ = other.constant_;
        std::swap(users_, other.users_);
        return *this;
    }
    ~Operand() {
        if (users_ != nullptr) {
            --*users_;
        }
    }

    bool varies() const { return column_ != nullptr; }
    bool is(float constant) const { return !varies() && constant_ == constant; }
    float constant() const { return constant_; }
    float* column() const { return column_; }
    float operator[](std::size_t index) const { return varies() ? column_[index] : constant_; }

private:
    void hold() {
        if (users_ != nullptr) {
            ++*users_;
        }
    }

    float* column_ = nullptr;
    std::uint8_t* users_ = nullptr;
    float constant_ = 0;
};

struct OperandXY {
    Operand x;
    Operand y;
};

/// x' = xx * x + xy * y, and y' = yx * x + yy * y.
struct Matrix {
    float xx = 1, xy = 0, yx = 0, yy = 1;

    Vec2 operator*(Vec2 v) const { return {xx * v.x + xy * v.y, yx * v.x + yy * v.y}; }
    bool operator==(const Matrix&) const = default;
};

/// Temporary columns for one block. It lives on the stack of whichever thread runs the block.
class Scratch {
public:
    /// The first free column, which is the likeliest to be in cache. Its contents are undefined.
    Operand take() {
        for (std::size_t i = 0; i < column_count; ++i) {
            if (users_[i] == 0) {
                return Operand(columns_[i].data(), &users_[i]);
            }
        }
        std::abort(); // No effect can cause this: the stages fix how many are in use at once.
    }

private:
    static constexpr std::size_t column_count = 48;

    alignas(cache_line) std::array<std::array<float, block_size>, column_count> columns_;
    std::array<std::uint8_t, column_count> users_ = {};
};

/// The particles that a kernel works on.
struct Lanes {
    Target target;
    Scratch& scratch;
    std::size_t count = 0; ///< A multiple of max_lanes, and at most block_size.
};

} // namespace motes::detail
