#include "motes/watcher.hpp"

#include <algorithm>
#include <chrono>
#include <map>
#include <optional>
#include <utility>

namespace motes {
namespace detail {
namespace {

// A hash of a file's bytes. One that cannot be read has a digest too, so that its coming and going are noticed.
using Digest = std::optional<std::size_t>;
using Digests = std::map<std::string, Digest>;

Digest digest_of(const Result<std::string>& bytes) {
    return bytes ? Digest(std::hash<std::string>()(bytes.value())) : std::nullopt;
}

} // namespace

struct Watched {
    Effect effect;
    Diagnostics diagnostics;
    Digests files; // Those that the latest attempt read.
};

struct WatcherState {
    // The options are lent to each load and never copied, since their resources can be large.
    explicit WatcherState(WatcherDef settings) : def(std::move(settings)), reader(std::move(def.load.reader)) {
        def.load.reader = [this](const std::string& file) {
            Result<std::string> bytes = reader(file);
            loading->files[file] = digest_of(bytes);
            return bytes;
        };
    }

    WatcherDef def;
    FileReader reader; // The game's.
    Watched* loading = nullptr;
    std::map<std::string, Watched> effects = {};
    std::chrono::steady_clock::time_point last_look = std::chrono::steady_clock::now();

    Watched& find_or_load(const std::string& path) {
        const auto [entry, is_new] = effects.try_emplace(path);
        if (is_new) {
            load(path, entry->second);
        }
        return entry->second;
    }

    // Returns the new version, or an empty Effect.
    Effect load(const std::string& path, Watched& watched) {
        watched.files.clear();
        Watched* const outer = std::exchange(loading, &watched); // A loader may ask for another effect.
        const Result<Effect> loaded = def.loader(path, def.load);
        loading = outer;
        watched.diagnostics = loaded.diagnostics();
        if (def.log) {
            std::for_each(watched.diagnostics.begin(), watched.diagnostics.end(), def.log);
        }
        return loaded ? watched.effect = loaded.value() : Effect();
    }

    // `seen` saves reading a file twice when effects share it.
    bool has_changed(const Watched& watched, Digests& seen) const {
        return std::any_of(watched.files.begin(), watched.files.end(), [&](const auto& file) {
            const auto [now, is_new] = seen.try_emplace(file.first);
            if (is_new) {
                now->second = digest_of(reader(file.first));
            }
            return now->second != file.second;
        });
    }
};

} // namespace detail

Watcher::Watcher(WatcherDef def) : state_(std::make_unique<detail::WatcherState>(std::move(def))) {}
Watcher::Watcher(Watcher&&) noexcept = default;
Watcher& Watcher::operator=(Watcher&&) noexcept = default;
Watcher::~Watcher() = default;

const Effect& Watcher::effect(const std::string& path) {
    return state_->find_or_load(path).effect;
}

const Diagnostics& Watcher::diagnostics(const std::string& path) {
    return state_->find_or_load(path).diagnostics;
}

Resources& Watcher::resources() {
    return state_->def.load.resources;
}

std::vector<Reload> Watcher::poll(World& world) {
    std::vector<Reload> reloads = poll();
    for (const Reload& reload : reloads) {
        if (reload.new_effect) {
            world.replace(reload.old_effect, reload.new_effect);
        }
    }
    return reloads;
}

std::vector<Reload> Watcher::poll() {
    const auto now = std::chrono::steady_clock::now();
    if (std::chrono::duration<double>(now - state_->last_look).count() < state_->def.interval) {
        return {};
    }
    state_->last_look = now;
    std::vector<Reload> reloads;
    detail::Digests seen;
    for (auto& [path, watched] : state_->effects) {
        if (!state_->has_changed(watched, seen)) {
            continue;
        }
        Reload& reload = reloads.emplace_back(Reload{path, watched.effect});
        reload.new_effect = state_->load(path, watched);
    }
    return reloads;
}

} // namespace motes
