#include "simd/target.hpp"

#include "base/diagnostics.hpp"
#include "motes/host.hpp"

#include <hwy/targets.h>

#include <algorithm>
#include <array>

#if HWY_ARCH_X86 && defined(_MSC_VER)
#include <isa_availability.h>
extern "C" int __isa_available; // Its runtime sets this.
#endif

namespace motes {
namespace detail {
namespace {

struct TargetRow {
    Target target;
    std::int64_t bit;
    std::string_view name;
};

constexpr std::int64_t static_target = HWY_STATIC_TARGET;
constexpr std::int64_t compiled_targets = HWY_TARGETS;
constexpr std::int64_t x86_targets = HWY_AVX3 | HWY_AVX2 | HWY_SSE4 | HWY_SSSE3;

constexpr std::string_view baseline_name() {
    if ((static_target & (HWY_SCALAR | HWY_EMU128)) != 0) {
        return "scalar";
    }
    return HWY_ARCH_WASM ? "wasm" : HWY_ARCH_ARM ? "neon" : "baseline";
}

constexpr std::array<TargetRow, 5> rows = {{
    {Target::avx512, HWY_AVX3, "avx512"},
    {Target::avx2, HWY_AVX2, "avx2"},
    {Target::sse4, HWY_SSE4, "sse4"},
    {Target::ssse3, HWY_SSSE3, "ssse3"},
    {Target::baseline, static_target & ~x86_targets, baseline_name()},
}};

// The compiler's runtime has asked the processor already. Highway's own test would be one more library to link and
// ship.
std::int64_t supported_targets() {
#if HWY_ARCH_X86 && defined(_MSC_VER)
    const int level = __isa_available;
    return (level >= __ISA_AVAILABLE_SSE42 ? HWY_SSSE3 | HWY_SSE4 : 0) |
           (level >= __ISA_AVAILABLE_AVX2 ? HWY_AVX2 : 0) | (level >= __ISA_AVAILABLE_AVX512 ? HWY_AVX3 : 0);
#elif HWY_ARCH_X86
    __builtin_cpu_init(); // A World may be made before main.
    const bool has_sse4 = __builtin_cpu_supports("sse4.2");
    const bool has_avx2 =
        has_sse4 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("fma");
    const bool has_avx512 = has_avx2 && __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
                            __builtin_cpu_supports("avx512bw");
    return (__builtin_cpu_supports("ssse3") ? HWY_SSSE3 : 0) | (has_sse4 ? HWY_SSE4 : 0) | (has_avx2 ? HWY_AVX2 : 0) |
           (has_avx512 ? HWY_AVX3 : 0);
#else
    return 0;
#endif
}

std::int64_t usable_targets() {
    return (supported_targets() & compiled_targets) | static_target;
}

} // namespace

std::optional<Target> find_target(std::string_view name) {
    const std::int64_t usable = usable_targets();
    for (const TargetRow& row : rows) {
        if ((row.bit & usable) != 0 && (name.empty() || equal_ignoring_case(name, row.name))) {
            return row.target;
        }
    }
    return std::nullopt;
}

std::string_view name_of(Target target) {
    return rows[static_cast<std::size_t>(target)].name;
}

Target target_named(std::string_view name) {
    return std::find_if(rows.begin(), rows.end() - 1, [&](const TargetRow& row) { return row.name == name; })->target;
}

} // namespace detail

std::vector<std::string_view> simd_names() {
    const std::int64_t usable = detail::usable_targets();
    std::vector<std::string_view> names;
    for (const detail::TargetRow& row : detail::rows) {
        if ((row.bit & usable) != 0) {
            names.push_back(row.name);
        }
    }
    return names;
}

} // namespace motes
