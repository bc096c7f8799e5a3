#include "compile/builder.hpp"

#include "base/exact.hpp"

namespace motes::detail {
namespace {

// The place of an item in a list, to which it is added if need be.
template <class Item>
std::size_t find_or_append(std::vector<Item>& list, const Item& item) {
    const auto place = static_cast<std::size_t>(std::find(list.begin(), list.end(), item) - list.begin());
    if (place == list.size()) {
        list.push_back(item);
    }
    return place;
}

} // namespace

Expr Expr::plus(Expr other) const {
    if (is_constant() && other.is_constant()) {
        return constant() + other.constant();
    }
    return is(0) ? other : other.is(0) ? *this : builder_with(other).call(Op::add, {*this, other});
}

Expr Expr::minus(Expr other) const {
    if (is_constant() && other.is_constant()) {
        return constant() - other.constant();
    }
    return other.is(0) ? *this : builder_with(other).call(Op::subtract, {*this, other});
}

Expr Expr::times(Expr other) const {
    if (is_constant() && other.is_constant()) {
        return to_float(constant() * other.constant());
    }
    if (is(1) || other.is(0)) {
        return other;
    }
    if (other.is(1) || is(0)) {
        return *this;
    }
    // A factor that belongs to the instance is often 1 for a whole block.
    Builder& builder = builder_with(other);
    const bool is_scaling = builder.rate(*this) == Rate::particle && builder.rate(other) == Rate::run;
    return builder.call(is_scaling ? Op::scale : Op::multiply, {*this, other});
}

Expr Expr::over(Expr other) const {
    if (is_constant() && other.is_constant()) {
        return constant() / other.constant();
    }
    return builder_with(other).call(Op::divide, {*this, other});
}

ExprXY ExprXY::operator+(const ExprXY& other) const {
    return {x + other.x, y + other.y};
}

ExprXY ExprXY::operator-(const ExprXY& other) const {
    return {x - other.x, y - other.y};
}

ExprXY ExprXY::operator*(const ExprXY& other) const {
    return {x * other.x, y * other.y};
}

ExprXY ExprXY::operator*(Expr factor) const {
    return {x * factor, y * factor};
}

Expr Builder::input(Input which) {
    return leaf(Dataflow::Origin::input, rate_of(which), static_cast<std::uint32_t>(which));
}

ExprXY Builder::input_xy(Input x) {
    return {input(x), input(static_cast<Input>(static_cast<int>(x) + 1))};
}

Expr Builder::term(const Term& term) {
    if (!term.slot) {
        return to_float(term.constant);
    }
    return {this, add_node(Op::term, Rate::run, {}, 1, find_or_append(flow_.terms, term))};
}

Expr Builder::column(Column which) {
    const std::optional<Expr>& latest = columns_[static_cast<std::size_t>(which)];
    return latest ? *latest : leaf(Dataflow::Origin::column, Rate::particle, static_cast<std::uint32_t>(which));
}

ExprXY Builder::column_xy(Column x) {
    return {column(x), column(after(x))};
}

void Builder::set(Column which, Expr value) {
    if (value == column(which)) {
        return;
    }
    // What another column holds is copied now, which leaves that one free to be changed in place.
    const bool is_column = !value.is_constant() && flow_.values[value.bits_].origin == Dataflow::Origin::column;
    columns_[static_cast<std::size_t>(which)] = is_column ? call(Op::copy, {value}) : value;
}

void Builder::set(Column x, const ExprXY& value) {
    set(x, value.x);
    set(after(x), value.y);
}

Expr Builder::call(Op op, std::initializer_list<Expr> inputs) {
    return call(op, {inputs.begin(), inputs.size()}, 1)[0];
}

ExprXY Builder::call_xy(Op op, std::initializer_list<Expr> inputs) {
    const auto [x, y] = call_for<2>(op, inputs);
    return {x, y};
}

std::vector<Expr> Builder::call(Op op, std::span<const Expr> inputs, std::size_t outputs, std::size_t detail) {
    if (const std::optional<float> neutral = neutral_input(op); neutral && inputs.back().is(*neutral)) {
        return {inputs.data(), inputs.data() + outputs};
    }
    const bool reads_params = op == Op::sample && !flow_.samplers[detail].params.empty();
    Rate fastest = reads_params || op == Op::point_in_table || is_for_host(op) ? Rate::particle : Rate::block;
    for (const Expr input : inputs) {
        fastest = std::max(fastest, rate(input));
    }
    std::vector<Dataflow::ValueIndex> values;
    for (const Expr input : inputs) {
        values.push_back(value_of(input, fastest));
    }
    std::vector<Expr> made;
    for (std::uint32_t value = add_node(op, fastest, std::move(values), outputs, detail); made.size() < outputs;) {
        made.push_back({this, value++});
    }
    return made;
}

std::vector<Expr> Builder::sample(const std::shared_ptr<const KeyTable>& table, Expr position) {
    if (table->cubic && !position.is_constant()) {
        const auto [linear, square, cube] = *table->cubic;
        return {square == 0 && cube == 0 ? position * linear : call(Op::cubic, {position, linear, square, cube})};
    }
    std::vector<Expr> values;
    std::vector<const Track*> changing;
    for (const Track& track : table->tracks) {
        if (track.is_flat() || table->times.size() == 1 || position.is(0)) {
            values.push_back(term(track[0]));
        } else if (position.is_constant() && !track.reads_params()) {
            values.emplace_back(to_float(table->at(position.constant(), track, nullptr)));
        } else {
            values.emplace_back();
            changing.push_back(&track);
        }
    }
    if (changing.empty()) {
        return values;
    }
    // A constant position leaves out some of the tracks, so its sampler is of no use for any other.
    const std::size_t sampler = position.is_constant() ? sampled_.size() : find_or_append(sampled_, table);
    if (sampler == flow_.samplers.size()) {
        sampled_.resize(sampler + 1);
        flow_.samplers.emplace_back(*table, changing, default_params_);
    }
    const std::vector<Expr> sampled = call(Op::sample, {&position, 1}, changing.size(), sampler);
    for (std::size_t i = 0; i < changing.size(); ++i) {
        values[static_cast<std::size_t>(changing[i] - table->tracks.data())] = sampled[i];
    }
    return values;
}

Expr Builder::look_up(std::span<const float> list, Expr index) {
    if (std::all_of(list.begin(), list.end(), [&](float entry) { return entry == list[0]; })) {
        return list[0];
    }
    flow_.lists.push_back(list);
    return call(Op::look_up, {&index, 1}, 1, flow_.lists.size() - 1)[0];
}

std::vector<Expr> Builder::point_in_table(const ShapeTable& table, Expr fraction) {
    flow_.shape_table = &table;
    return call(Op::point_in_table, {&fraction, 1}, 5);
}

Rate Builder::rate(Expr value) const {
    return value.is_constant() ? Rate::block : flow_.values[value.bits_].rate;
}

Dataflow Builder::finish(std::span<const Expr> results) {
    for (std::size_t c = 0; c < column_count; ++c) {
        if (const std::optional<Expr>& value = columns_[c]) {
            Dataflow::ValueIndex stored = value_of(*value, Rate::particle);
            if (rate(*value) == Rate::block) {
                stored = add_node(Op::copy, Rate::particle, {stored}, 1, c);
            }
            flow_.stores.push_back({static_cast<Column>(c), stored});
        }
    }
    for (const Expr result : results) {
        flow_.results.push_back(value_of(result, Rate::particle));
    }
    return std::move(flow_);
}

Expr Builder::leaf(Dataflow::Origin origin, Rate rate, std::uint32_t which) {
    const auto next = static_cast<Dataflow::ValueIndex>(flow_.values.size());
    const auto [known, is_new] = known_.try_emplace({static_cast<std::uint32_t>(origin), which}, next);
    if (is_new) {
        flow_.values.push_back({origin, rate, which});
    }
    return {this, known->second};
}

// A value for each run must be spread over the run's slots before it can meet one for each particle.
Dataflow::ValueIndex Builder::value_of(Expr value, Rate wanted) {
    if (value.is_constant()) {
        return leaf(Dataflow::Origin::constant, Rate::block, value.bits_).bits_;
    }
    const bool must_spread = rate(value) == Rate::run && wanted == Rate::particle;
    return must_spread ? add_node(Op::spread, Rate::particle, {value.bits_}, 1, 0) : value.bits_;
}

Dataflow::ValueIndex Builder::add_node(Op op, Rate rate, std::vector<Dataflow::ValueIndex> inputs, std::size_t outputs,
                                       std::size_t detail) {
    std::vector<std::uint32_t> key = {static_cast<std::uint32_t>(Dataflow::Origin::node),
                                      static_cast<std::uint32_t>(op), static_cast<std::uint32_t>(detail)};
    key.insert(key.end(), inputs.begin(), inputs.end());
    const auto next = static_cast<Dataflow::ValueIndex>(flow_.values.size());
    const auto [known, is_new] = known_.try_emplace(std::move(key), next);
    if (is_new) {
        flow_.values.resize(next + outputs,
                            {Dataflow::Origin::node, rate, static_cast<std::uint32_t>(flow_.nodes.size())});
        flow_.nodes.push_back({op, rate, static_cast<std::uint16_t>(detail), std::move(inputs), next,
                               static_cast<std::uint32_t>(outputs)});
    }
    return known->second;
}

} // namespace motes::detail
