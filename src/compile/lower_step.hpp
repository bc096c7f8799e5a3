// Writing the routine that moves particles through one step: it finds the forces, and then applies them.
#pragma once

#include "compile/lowering.hpp"

namespace motes::detail {

/// The routine sets all that any reader could want. Its results are Input::whole_ticks and Input::fraction.
enum class Stepping : std::uint8_t {
    whole,
    forces_only, ///< The particles are matter, which has already been moved. It finds what will move them next.
};

Dataflow lower_step(const EmitterSource& source, Stepping stepping);

} // namespace motes::detail
