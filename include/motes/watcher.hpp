// Hot reload. This needs the target motes::io.
#pragma once

#include "motes/io.hpp"
#include "motes/world.hpp"

#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace motes {

namespace detail {
struct WatcherState;
}

/// What a Watcher is made with.
struct WatcherDef {
    LoadOptions load = {};  ///< For every load.
    double interval = 0.25; ///< The seconds that `poll` waits between looks at the files.
    /// Hears the errors and warnings of every load. Empty it for silence.
    std::function<void(const Diagnostic&)> log = print_diagnostic;
    /// Every file that it reads through the options' reader is watched.
    std::function<Result<Effect>(const std::string& path, const LoadOptions& options)> loader = load_effect;
};

/// An effect whose files had changed, and so was loaded again.
struct Reload {
    std::string path = {};
    Effect old_effect = {};
    Effect new_effect = {}; ///< Empty if the load failed. The old one then stays in use.
};

/// Keeps effects by path, and loads each again when its file or one of its images changes. It finds changes by reading
/// the files through the game's reader and comparing them, so it works wherever they live, and starts no thread. That
/// suits development; a shipped game simply leaves out `poll`.
class Watcher {
public:
    explicit Watcher(WatcherDef def = {});
    Watcher(Watcher&&) noexcept;
    Watcher& operator=(Watcher&&) noexcept;
    ~Watcher();

    /// The last good version of the effect, which is loaded when it is first asked for. It is empty until a load has
    /// succeeded. The reference lasts as long as the Watcher and follows each reload; a copy does not.
    const Effect& effect(const std::string& path);
    /// From the latest attempt to load it.
    const Diagnostics& diagnostics(const std::string& path);

    /// For the loads and reloads that are still to come, such as those of the next level.
    Resources& resources();

    /// Call once a frame. Reloads what has changed, and passes each new version to `world.replace`.
    std::vector<Reload> poll(World& world);
    /// Only reloads: for a game that has several worlds, or restarts its instances itself.
    std::vector<Reload> poll();

private:
    std::unique_ptr<detail::WatcherState> state_;
};

} // namespace motes
