// Threads for a game that has no job system of its own to lend.
#pragma once

#include "motes/host.hpp"

namespace motes {

/// A ParallelFor that runs on `threads` threads, of which the caller's is one. Its copies share them, so give one to
/// every World and Canvas; the threads end with the last copy, and sleep while there is no work. A call that finds them
/// busy runs on its own thread alone. There are at most 32, and fewer if the system has no more to give. For 1 or less,
/// the result is empty.
ParallelFor thread_pool(int threads);

} // namespace motes
