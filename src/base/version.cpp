#include "motes/types.hpp"

#define MOTES_QUOTE(number) #number
#define MOTES_DOTTED(major, minor, patch) MOTES_QUOTE(major) "." MOTES_QUOTE(minor) "." MOTES_QUOTE(patch)

namespace motes {

std::string_view version() {
    return MOTES_DOTTED(MOTES_VERSION_MAJOR, MOTES_VERSION_MINOR, MOTES_VERSION_PATCH);
}

} // namespace motes
