// Prints the busy scene's fingerprint, so that builds by different compilers and for different machines can be
// compared.
#include "busy_scene.hpp"

#include <cinttypes>
#include <cstdio>

int main() {
    std::printf("%016" PRIx64 "\n", motes::test::run_busy_scene({}));
}
