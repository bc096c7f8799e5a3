#include "simd/target.hpp"

#include "base/diagnostics.hpp"
#include "motes/host.hpp"

#include <hwy/targets.h>

#include <algorithm>
#include <array>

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

std::int64_t usable_targets() {
    return (HWY_SUPPORTED_TARGETS & compiled_targets) | static_target;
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
