// A routine before it has registers: each value is written once, by one node.
#pragma once

#include "compile/routine.hpp"

namespace motes::detail {

struct Dataflow {
    using ValueIndex = std::uint32_t;

    enum class Origin : std::uint8_t { constant, column, input, node };

    struct Source {
        Origin origin;
        Rate rate;
        std::uint32_t which; ///< The constant's bits, the Column, the Input or the node.
    };

    struct Node {
        Op op;
        Rate rate;
        std::uint16_t detail;
        std::vector<ValueIndex> inputs;
        ValueIndex first_output;
        std::uint32_t outputs;
    };

    /// A column is left holding the output of a node.
    struct Store {
        Column column;
        ValueIndex value;
    };

    std::vector<Source> values;
    std::vector<Node> nodes; ///< Each comes after those that it reads.
    std::vector<Store> stores;
    std::vector<ValueIndex> results;

    std::vector<Term> terms;
    std::vector<Sampler> samplers;
    std::vector<std::span<const float>> lists;
    const ShapeTable* shape_table = nullptr;
};

} // namespace motes::detail
