// Choosing an instruction set at run time. Each World holds its own choice, so Highway's process-wide dispatch is not
// used: a file of kernels picks its entry point with MOTES_FOR_TARGET.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

// Only x86 has a choice. Elsewhere, Highway would compile kernels that are never used.
#if !defined(__x86_64__) && !defined(__i386__) && !defined(_M_X64) && !defined(_M_IX86)
#define HWY_COMPILE_ONLY_STATIC 1
#endif

// No kernel uses AES, so the SSE4 kernels can serve every processor that has SSE4.2.
#ifndef HWY_DISABLE_PCLMUL_AES
#define HWY_DISABLE_PCLMUL_AES
#endif
// That leaves too few for SSSE3 to be worth its size, unless it is the baseline and so takes the place of one lane.
#if !defined(HWY_DISABLED_TARGETS) && !defined(__SSSE3__)
#define HWY_DISABLED_TARGETS HWY_SSSE3
#endif

// Each release of Highway has more targets, so those that motes can use are named, whatever the game has disabled. The
// rest of x86's would never be picked. Vectors whose size the compiler does not know cannot be members of a struct.
#include <hwy/detect_targets.h>
#if HWY_ARCH_X86
#define MOTES_TARGETS (HWY_AVX3 | HWY_AVX2 | HWY_SSE4 | HWY_SSSE3 | HWY_EMU128 | HWY_SCALAR)
#else
#define MOTES_TARGETS (~(HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV))
#endif
#undef HWY_ENABLED
#define HWY_ENABLED(targets) ((targets)&MOTES_TARGETS & ~((HWY_DISABLED_TARGETS) | (HWY_BROKEN_TARGETS)))

namespace motes::detail {

/// Best first. `baseline` is whatever the compiler's flags allow everywhere: NEON, WebAssembly SIMD or one lane.
enum class Target : std::uint8_t { avx512, avx2, sse4, ssse3, baseline };

/// The best usable target for an empty name. Nothing if the name is unknown or the machine lacks it.
std::optional<Target> find_target(std::string_view name);
std::string_view name_of(Target target);
/// The inverse of name_of.
Target target_named(std::string_view name);

/// No target has wider vectors. A block of particles starts and ends on a multiple of this, so kernels need no tail.
inline constexpr std::size_t max_lanes = 16;

} // namespace motes::detail

/// For the body of a long loop, which a compiler would otherwise call once for each vector.
#ifdef __GNUC__
#define MOTES_INLINE_LAMBDA __attribute__((always_inline))
#else
#define MOTES_INLINE_LAMBDA
#endif

/// The copy of `function` that was compiled for `target`.
#define MOTES_FOR_TARGET(function, target)                                                                             \
    ([](::motes::detail::Target chosen) {                                                                              \
        static constexpr decltype(&HWY_STATIC_DISPATCH(function)) table[] = {                                          \
            HWY_CHOOSE_AVX3(function), HWY_CHOOSE_AVX2(function), HWY_CHOOSE_SSE4(function),                           \
            HWY_CHOOSE_SSSE3(function), &HWY_STATIC_DISPATCH(function)};                                               \
        return table[static_cast<std::size_t>(chosen)];                                                                \
    }(target))
