// Making an instruction of a function of vectors. Compiled once for each target.
//
// An operation is a plain function from one vector of each input to one of each output. `map` applies it to a block:
// once if every input is the same for all, and otherwise to each vector.

#if defined(MOTES_VM_MAP_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTES_VM_MAP_INL
#undef MOTES_VM_MAP_INL
#else
#define MOTES_VM_MAP_INL
#endif

#include "simd/loops-inl.hpp"
#include "vm/call.hpp"

#include <utility>

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {

/// Several outputs of an operation.
template <std::size_t count>
using Outputs = std::array<V, count>;

template <class Result>
inline constexpr std::size_t outputs_in = sizeof(Result) / sizeof(V);

HWY_INLINE void store_outputs(float* const* to, std::size_t i, V value) {
    store(to[0] + i, value);
}

HWY_INLINE void store_outputs(float* const* to, std::size_t i, const Pair& value) {
    PairColumn{to[0], to[1]}.set(i, value);
}

template <std::size_t count>
HWY_INLINE void store_outputs(float* const* to, std::size_t i, const Outputs<count>& values) {
    HWY_UNROLL(8)
    for (std::size_t k = 0; k < count; ++k) {
        store(to[k] + i, values[k]);
    }
}

template <class Function>
struct Signature;

template <class Result, class... Inputs>
struct Signature<Result (*)(Inputs...)> {
    static constexpr std::size_t inputs = sizeof...(Inputs);
    static constexpr std::size_t outputs = outputs_in<Result>;
};

/// Which inputs of an operation vary, with a bit for each: the first has the lowest.
using Pattern = std::uint32_t;

/// The pattern in which only the first so many vary.
constexpr Pattern first_vary(std::size_t count) {
    return (1U << count) - 1;
}

template <Pattern pattern, std::size_t k>
using ReaderIn = std::conditional_t<(pattern >> k & 1U) != 0, ColumnReader, ConstantReader>;

template <auto operation, Pattern... usual, std::size_t... k>
HWY_INLINE void map_inputs(const Call& call, std::index_sequence<k...> /*inputs*/) {
    constexpr std::size_t outputs = Signature<decltype(operation)>::outputs;
    assert(call.instruction().inputs == sizeof...(k) && call.instruction().outputs == outputs);
    const std::array<Operand, sizeof...(k)> in = {call.in(k)...};
    const bool varies = (in[k].index_mask | ...) != 0 || call.instruction().fills;
    const std::size_t count = !varies ? 1 : call.instruction().fills ? call.block().slots : call.count();
    std::array<float*, outputs> to;
    HWY_UNROLL(8)
    for (std::size_t n = 0; n < outputs; ++n) {
        to[n] = call.out(n, varies);
    }
    const auto apply = [to](std::size_t i, auto... vectors)
                           MOTES_INLINE_LAMBDA { store_outputs(to.data(), i, operation(vectors...)); };
    if constexpr (sizeof...(usual) > 0 && is_tuned_target) {
        const auto found = static_cast<Pattern>(((in[k].index_mask & (1U << k)) | ...));
        const auto sweep_if = [&]<Pattern pattern>(std::integral_constant<Pattern, pattern>) MOTES_INLINE_LAMBDA {
            if (found == pattern) {
                sweep<sizeof...(k) <= 3>(count, apply, ReaderIn<pattern, k>(in[k])...);
            }
            return found == pattern;
        };
        if (varies && (sweep_if(std::integral_constant<Pattern, usual>()) || ...)) {
            return;
        }
    }
    sweep<false>(count, apply, Reader(in[k])...);
}

/// Each of the `usual` patterns gets a loop of its own, which holds the constants in registers.
template <auto operation, Pattern... usual>
HWY_NOINLINE void map(const Call& call) {
    map_inputs<operation, usual...>(call, std::make_index_sequence<Signature<decltype(operation)>::inputs>());
}

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
