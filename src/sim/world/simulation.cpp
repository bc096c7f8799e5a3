#include "sim/world/simulation.hpp"

#include <atomic>

namespace motes::detail {

std::uint64_t Simulation::take_serial() {
    static std::atomic<std::uint64_t> latest = 0;
    return serial = latest.fetch_add(1, std::memory_order_relaxed) + 1;
}

} // namespace motes::detail
