// One effect in a world of its own, set up as the flags and the effect's preview say.
#pragma once

#include "flags.hpp"
#include "output_file.hpp"

#include <motes/motes.hpp>

namespace motes::cli {

/// True of a plain word, unless there is a file of that name.
bool names_a_builtin(const std::string& name);

/// Imports a foreign file, and gives it a preview.
Result<ImportedEffect> import_framed(const std::string& path, const ImportOptions& options);

/// Loads an effect file, or a foreign one. Only if it is `framed` does that get a preview, which takes time.
Result<Effect> load_file(const std::string& path, const FileReader& reader, const SceneFlags& flags, bool framed);

/// Loads a file or a built-in effect.
Result<Effect> find_effect(const std::string& name, const SceneFlags& flags, bool framed = false,
                           const FileReader& reader = read_file);

/// The same, but prints any warnings and throws any errors.
Effect open_effect(const std::string& name, const SceneFlags& flags, bool framed = false,
                   const FileReader& reader = read_file);

/// Sets the flags' palette to a built-in one, or to that of a file.
void open_palette(const std::string& name, SceneFlags& flags);

/// The effect's preview, or plain defaults if there is a `--size`, overridden by the flags.
struct Staging {
    Staging(const EffectDef& effect, const SceneFlags& flags);

    PreviewDef preview;
    Color background;
    std::vector<Color> palette;
    bool dither;
    ParallelFor threads;
    std::optional<Blur> blur;

    /// Makes a Canvas for a view of that size.
    Canvas make_canvas(int width, int height) const;
    /// Clears it to the background, and draws the list, which shows the moment `time`.
    Image paint(Canvas& canvas, const DrawList& list, double time);
    /// Gives a fresh blur each of its steps before `time` that still matters. `draw_at(moment)` is asked for those
    /// moments in order.
    void lead_up_to(double time, const std::function<const DrawList&(double)>& draw_at);

private:
    void feed_blur(const DrawList& list, double time);
};

/// Whatever that World refuses is added to `refusals`, which must outlive it. Its warnings are printed.
WorldDef world_def(const SceneFlags& flags, Diagnostics& refusals);

/// `start + velocity * time`.
Vec2 moved(Vec2 start, Vec2 velocity, double time);

/// The flags' position, parameters and so on.
PlayOptions play_options(const SceneFlags& flags);

class Scene {
public:
    Scene(const Effect& effect, const SceneFlags& flags);
    Scene(const Scene&) = delete;

    /// Hands frames to the world up to the tick nearest that time or, with `--seek`, jumps there.
    void run_to(double time);

    const World& world() const { return world_; }
    Instance instance() const { return instance_; }

private:
    void advance_to(double time);
    /// Such as an unknown parameter.
    void throw_refusals() const;

    Diagnostics refusals_;
    World world_;
    Instance instance_;
    Vec2 start_;
    Vec2 velocity_;
    double tick_rate_;
    double fps_;
    double frames_ = 0;
    double now_ = 0;
    bool will_seek_;
    bool is_full_ = false;
};

} // namespace motes::cli
