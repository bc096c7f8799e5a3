// Telling apart things that come and go.
#pragma once

#include <atomic>
#include <cstdint>

namespace motes::detail {

/// Never 0, and never the same twice in one run of the program. Nothing that is drawn depends on its value.
inline std::uint64_t unique_number() {
    static std::atomic<std::uint64_t> latest = 0;
    return latest.fetch_add(1, std::memory_order_relaxed) + 1;
}

} // namespace motes::detail
