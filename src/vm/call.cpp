#include "vm/call.hpp"

#include <algorithm>

namespace motes::detail {

float* Call::changed(std::size_t index) const {
    if (output(index) == no_register) {
        return nullptr;
    }
    const Operand before = in(index);
    float* const cells = out(index, true);
    if (!before.varies()) {
        std::fill_n(cells, count(), before[0]);
    } else if (before.cells != cells) {
        std::copy_n(before.cells, count(), cells);
    }
    return cells;
}

} // namespace motes::detail
