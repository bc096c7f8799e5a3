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
Result<Effect> find_effect(const std::string& name, const SceneFlags& flags, bool framed = false);

/// The same, but prints any warnings and throws any errors.
Effect open_effect(const std::string& name, const SceneFlags& flags, bool framed = false);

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
    /// Gives the blur each of its steps before `time` that it has not had and that still matters. `draw_at(moment)`
    /// is asked for those moments in order.
    void lead_up_to(double time, const std::function<const DrawList&(double)>& draw_at);

private:
    void feed_blur(const DrawList& list, double time);

    double next_step_ = 0;
};

/// Whatever that World refuses is added to `refusals`, which must outlive it. Its warnings are printed.
WorldDef world_def(const SceneFlags& flags, Diagnostics& refusals);

/// `start + velocity * time`.
Vec2 moved(Vec2 start, Vec2 velocity, double time);

class Scene {
public:
    Scene(const Effect& effect, const SceneFlags& flags, Vec2 velocity, double fps);
    Scene(const Scene&) = delete;

    /// The time of the tick that `--time` means.
    double nearest_tick(double time) const;
    /// Hands frames to the world until it can show `time`, which must not be earlier than the last one. Returns the
    /// View::between_ticks that does. With `--seek`, the first call jumps most of the way.
    float run_to(double time);

    const World& world() const { return world_; }
    bool has_finished() const { return !world_.alive(instance_); }
    /// Throws if the world has refused anything, such as an unknown parameter or a camera too far away.
    void throw_refusals() const;

private:
    void jump_to(double time);
    void advance_to(double time);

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
