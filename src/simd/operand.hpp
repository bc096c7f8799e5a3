// What kernels pass to each other: a value for each particle of a block, held as one constant where it can be.
#pragma once

#include "base/tasks.hpp"
#include "motes/types.hpp"
#include "simd/target.hpp"

#include <array>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <utility>

namespace motes::detail {

/// The most particles that a kernel sees at once: enough to repay choosing what to do, and few enough that a block's
/// columns stay in the nearest caches.
inline constexpr std::size_t block_size = 2048;

/// Which columns of a Scratch are in use, and by how many Operands.
struct ScratchUsage {
    std::uint64_t taken = 0;
    std::array<std::uint8_t, 64> users;
};

/// A constant or a column. A column from a Scratch goes back to it with the last Operand that names it.
class Operand {
public:
    Operand(float constant = 0) : constant_(constant) {}
    explicit Operand(float* column) : column_(column) {}
    Operand(const Operand& other)
        : column_(other.column_), usage_(other.usage_), entry_(other.entry_), constant_(other.constant_) {
        if (usage_ != nullptr) {
            usage_->users[entry_] += 1;
        }
    }
    Operand(Operand&& other) noexcept
        : column_(other.column_), usage_(std::exchange(other.usage_, nullptr)), entry_(other.entry_),
          constant_(other.constant_) {}
    Operand& operator=(Operand other) noexcept {
        column_ = other.column_;
        constant_ = other.constant_;
        std::swap(usage_, other.usage_);
        std::swap(entry_, other.entry_);
        return *this;
    }
    ~Operand() {
        if (usage_ != nullptr && --usage_->users[entry_] == 0) {
            usage_->taken ^= std::uint64_t{1} << entry_;
        }
    }

    bool varies() const { return column_ != nullptr; }
    bool is(float constant) const { return !varies() && constant_ == constant; }
    float constant() const { return constant_; }
    float* column() const { return column_; }
    float operator[](std::size_t index) const { return varies() ? column_[index] : constant_; }

private:
    friend class Scratch;

    float* column_ = nullptr;
    ScratchUsage* usage_ = nullptr;
    std::uint32_t entry_ = 0;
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
};

/// Temporary columns for one block.
class Scratch {
public:
    /// Shorter columns make more of them, up to 64.
    explicit Scratch(std::span<float> cells, std::size_t column_length = block_size)
        : cells_(cells), stride_(column_length + padding) {}
    Scratch(const Scratch&) = delete;

    /// The first free column, which is the likeliest to be in cache. Its contents are undefined.
    Operand take() {
        const auto entry = static_cast<std::uint32_t>(std::countr_one(usage_.taken));
        if (entry == usage_.users.size() || (entry + 1) * stride_ > cells_.size()) {
            std::abort(); // No effect can cause this: the stages fix how many are in use at once.
        }
        usage_.taken |= std::uint64_t{1} << entry;
        usage_.users[entry] = 1;
        Operand column(cells_.data() + entry * stride_);
        column.usage_ = &usage_;
        column.entry_ = entry;
        return column;
    }

    static constexpr std::size_t padding = 80; ///< Keeps the columns from competing for one cache set.

private:
    std::span<float> cells_;
    std::size_t stride_;
    ScratchUsage usage_;
};

/// The particles that a kernel works on.
struct Lanes {
    Target target;
    Scratch& scratch;
    std::size_t count = 0; ///< A multiple of max_lanes, and at most block_size.
};

} // namespace motes::detail
