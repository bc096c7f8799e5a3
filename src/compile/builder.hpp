// Writing a routine as ordinary expressions. Constants are folded, a value that is asked for twice is worked out once,
// and each is given the slowest Rate that its operands allow.
#pragma once

#include "base/hash.hpp"
#include "compile/dataflow.hpp"

#include <initializer_list>
#include <map>

namespace motes::detail {

class Builder;

/// A constant, or a value in a routine that is being built.
class Expr {
public:
    Expr(float constant = 0) : bits_(bit_copy<std::uint32_t>(constant)) {}
    static Expr integer(std::uint32_t bits) { return {nullptr, bits}; }

    bool is_constant() const { return builder_ == nullptr; }
    float constant() const { return bit_copy<float>(bits_); }
    bool is(float value) const { return is_constant() && constant() == value; }
    bool operator==(const Expr&) const = default;

    Expr plus(Expr other) const;
    Expr minus(Expr other) const;
    Expr times(Expr other) const;
    Expr over(Expr other) const;
    friend Expr operator+(Expr a, Expr b) { return a.plus(b); }
    friend Expr operator-(Expr a, Expr b) { return a.minus(b); }
    friend Expr operator*(Expr a, Expr b) { return a.times(b); }
    friend Expr operator/(Expr a, Expr b) { return a.over(b); }

private:
    friend Builder;
    Expr(Builder* builder, std::uint32_t bits) : builder_(builder), bits_(bits) {}
    Builder& builder_with(Expr other) const { return *(is_constant() ? other : *this).builder_; }

    Builder* builder_ = nullptr;
    std::uint32_t bits_; // Of the constant, or else the index of the value.
};

struct ExprXY {
    Expr x, y;

    bool is(float value) const { return x.is(value) && y.is(value); }
    ExprXY operator+(const ExprXY& other) const;
    ExprXY operator-(const ExprXY& other) const;
    ExprXY operator*(const ExprXY& other) const;
    ExprXY operator*(Expr factor) const;
};

/// Its Exprs point to it, so it cannot move.
class Builder {
public:
    explicit Builder(const double* default_params) : default_params_(default_params) {}
    Builder(const Builder&) = delete;

    Expr input(Input which);
    /// That input, and the one after it.
    ExprXY input_xy(Input x);
    Expr term(const Term& term);

    /// What a column holds at this point of the routine.
    Expr column(Column which);
    /// That column, and the one after it.
    ExprXY column_xy(Column x);
    void set(Column which, Expr value);
    void set(Column x, const ExprXY& value);
    bool has_set(Column which) const { return columns_[static_cast<std::size_t>(which)].has_value(); }

    /// An operation with one output, with two, and with any number.
    Expr call(Op op, std::initializer_list<Expr> inputs);
    ExprXY call_xy(Op op, std::initializer_list<Expr> inputs);
    std::vector<Expr> call(Op op, std::span<const Expr> inputs, std::size_t outputs, std::size_t detail = 0);
    template <std::size_t count>
    std::array<Expr, count> call_for(Op op, std::initializer_list<Expr> inputs) {
        std::array<Expr, count> outputs;
        std::copy_n(call(op, {inputs.begin(), inputs.size()}, count).begin(), count, outputs.begin());
        return outputs;
    }

    /// Each track of a table, at a position from 0 to 1.
    std::vector<Expr> sample(const std::shared_ptr<const KeyTable>& table, Expr position);
    /// An entry of a list, which must outlive the routine.
    Expr look_up(std::span<const float> list, Expr index);
    /// The position, the outward direction and the tint, at a fraction of a table that must outlive the routine.
    std::vector<Expr> point_in_table(const ShapeTable& table, Expr fraction);

    Rate rate(Expr value) const;

    /// All that has been set, and these results.
    Dataflow finish(std::span<const Expr> results = {});

private:
    Expr leaf(Dataflow::Origin origin, Rate rate, std::uint32_t which);
    Dataflow::ValueIndex value_of(Expr value, Rate wanted);
    Dataflow::ValueIndex add_node(Op op, Rate rate, std::vector<Dataflow::ValueIndex> inputs, std::size_t outputs,
                                  std::size_t detail);

    const double* default_params_;
    Dataflow flow_;
    std::map<std::vector<std::uint32_t>, Dataflow::ValueIndex> known_;
    std::vector<std::shared_ptr<const KeyTable>> sampled_; // For each of the samplers.
    std::array<std::optional<Expr>, column_count> columns_;
};

} // namespace motes::detail
