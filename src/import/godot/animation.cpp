#include "import/godot/animation.hpp"

#include <fmt/format.h>

namespace motes::importing {
namespace {

constexpr double discrete_updates = 1;

struct Track {
    std::string written;
    std::string node;
    std::string property;
};

// Nothing if `entry` is not the path of a track.
std::optional<Track> track_at(const Entry& entry, const std::string& root) {
    if (!entry.key.starts_with("tracks/") || !entry.key.ends_with("/path")) {
        return std::nullopt;
    }
    const std::string written = entry.items.empty() ? entry.text : entry.items[0].text;
    const std::size_t colon = written.find(':');
    if (colon == std::string::npos) {
        return std::nullopt;
    }
    return Track{written, follow_path(root, written.substr(0, colon)), written.substr(colon + 1)};
}

std::string root_of(const GodotPlayer& player) {
    const Entry* const root = player.settings.find("root_node");
    return follow_path(player.path, root != nullptr && !root->items.empty() ? root->items[0].text : "..");
}

// Nothing unless the keys switch it on just once.
std::optional<Shift> shift_of(const Settings& keys, bool is_on, double speed, bool is_godot4) {
    const std::vector<double> times = numbers_at(keys, "times");
    const Entry* const values = keys.find("values");
    if (values == nullptr || values->items.size() != times.size() || keys.number("update") != discrete_updates) {
        return std::nullopt;
    }
    if (!is_godot4 && times.size() == 1 && times[0] > 0) {
        return std::nullopt; // Godot 3 applies a lone key twice: at the start, and at its time.
    }
    std::vector<double> flips; // The first is to on.
    if (is_on && !times.empty() && times[0] > 0) {
        flips.push_back(0);
    }
    for (std::size_t i = 0; i < times.size(); ++i) {
        if (flag_of(values->items[i]) == (flips.size() % 2 == 0)) {
            flips.push_back(times[i] / speed);
        }
    }
    if (flips.empty() || flips.size() > 2 || !(flips[0] >= 0 && flips[0] <= flips.back() && flips.back() <= 1e6)) {
        return std::nullopt;
    }
    return Shift{flips[0], flips.size() == 2 ? std::optional(flips[1] - flips[0]) : std::nullopt};
}

class AnimationReader {
public:
    AnimationReader(GodotFiles& files, std::vector<GodotNode>& emitters)
        : files_(files), log_(files.job.log), emitters_(emitters) {}

    void follow_autoplay(const GodotPlayer& player) {
        const Entry* const body = autoplayed(player.settings);
        if (body == nullptr) {
            return;
        }
        files_.spend(body->items.size() * emitters_.size(), body->place); // Many players can share one.
        const Settings animation(body, log_);
        const double speed = player.settings.number("speed_scale", player.settings.number("playback_speed", 1));
        if (animation.flag("loop") || animation.number("loop_mode") != 0 || speed <= 0) {
            return;
        }
        const std::string root = root_of(player);
        for (const Entry& entry : body->items) {
            const std::optional<Track> track = track_at(entry, root);
            const std::string prefix = entry.key.substr(0, entry.key.rfind('/') + 1);
            if (!track || track->property != "emitting" || !animation.flag(prefix + "enabled", true)) {
                continue;
            }
            for (GodotNode& emitter : emitters_) {
                if (emitter.path == track->node) {
                    emitter.shift = shift_of(animation.table(prefix + "keys"), emitter.settings.flag("emitting", true),
                                             speed, files_.is_godot4());
                }
            }
        }
    }

    void report_the_rest(const GodotPlayer& player) const {
        const std::string root = root_of(player);
        for (const GodotSection& section : player.file->sections) {
            for (const Entry& entry : section.body.items) {
                if (const std::optional<Track> track = track_at(entry, root)) {
                    report(*track, entry.place);
                }
            }
        }
    }

private:
    // Godot 3 lists a player's animations in it. Godot 4 lists libraries, and calls an animation "library/name".
    const Entry* autoplayed(const Settings& player) const {
        const std::string name = player.text("autoplay");
        if (name.empty()) {
            return nullptr;
        }
        const Entry* reference = player.find("anims/" + name);
        if (reference == nullptr) {
            const std::size_t slash = name.find('/');
            const std::string library_name = slash == std::string::npos ? "" : name.substr(0, slash);
            const Entry* library = player.find("libraries/" + library_name);
            library = library != nullptr ? library : player.table("libraries").find(library_name);
            const Entry* const body = files_.resolve(library).body;
            const Entry* const list = body != nullptr ? body->peek("_data") : nullptr;
            files_.spend(list != nullptr ? list->items.size() + body->items.size() : 0, player.place());
            reference = list != nullptr ? list->peek(name.substr(slash + 1)) : nullptr;
        }
        return files_.resolve(reference).body;
    }

    void report(const Track& track, Place place) const {
        for (const GodotNode& emitter : emitters_) {
            if (emitter.path != track.node) {
                if (track.node == "." || emitter.path.starts_with(track.node + "/")) {
                    log_.note(
                        fmt::format("the animation of {}, above the emitters, is left out", in_quotes(track.written)));
                }
            } else if (track.property == "emitting" && emitter.shift) {
                log_.note("emitters are switched by the animation that plays by itself, and by no other");
            } else if (track.property == "emitting" || track.property == "visible") {
                log_.lose(place, emitter.name + ": the animation that switches it is left out, so it is on from "
                                                "the start");
            } else {
                log_.lose(place,
                          fmt::format("{}: the animation of {} is left out", emitter.name, in_quotes(track.property)));
            }
        }
    }

    GodotFiles& files_;
    ImportLog& log_;
    std::vector<GodotNode>& emitters_;
};

} // namespace

void read_animations(GodotFiles& files, std::span<const GodotPlayer> players, std::vector<GodotNode>& emitters) {
    AnimationReader reader(files, emitters);
    for (const GodotPlayer& player : players) {
        reader.follow_autoplay(player);
    }
    std::set<const GodotFile*> reported;
    for (const GodotPlayer& player : players) {
        if (reported.insert(player.file).second) {
            reader.report_the_rest(player);
        }
    }
}

} // namespace motes::importing
