// MotesParticles2D.
#pragma once

#include "godot/drawing/painter.hpp"
#include "godot/effect_resource.hpp"
#include "godot/params.hpp"
#include "godot/playback.hpp"

namespace motes::godot {

class Stage;

/// Its methods only note what is wanted, so that they work outside the tree and in a thread group. The Stage then has
/// it carried out. addon/doc/MotesParticles2D.xml states what each does.
class ParticlesNode : public Native {
public:
    using Native::Native;
    ~ParticlesNode() override { leave_stage(); }
    static ClassDef class_def();

    void notify(int what) override;
    std::uint32_t usage_of(std::string_view property, std::uint32_t usual) const override;
    std::vector<Slot> properties() const override { return params_.properties(effect()); }
    bool set(std::string_view property, const Variant& value) override;
    std::optional<Variant> get(std::string_view property) const override;
    std::optional<Variant> default_of(std::string_view property) const override;

    // For the Stage, in the order of a frame.
    void begin_physics_tick();
    void emit_event(std::string_view signal, const Event& event, const std::string& emitter) const;
    void poll_effect();
    bool is_moving() const;
    void prepare();
    void blast(Blast blast);
    void settle(double seconds);
    void draw();
    void leave_stage();

private:
    using Command = std::function<void(World&, Instance)>;

    static void add_properties(ClassBuilder<ParticlesNode>& it);
    static void add_methods(ClassBuilder<ParticlesNode>& it);
    static Variant spawn(Arguments given);

    const Effect& effect() const;
    void set_effect(const Variant& resource);
    void set_emitting(bool emitting);
    void set_param(const std::string& name, const Variant& value);
    void play();
    void restart();
    std::int64_t particle_count() const;
    std::int64_t particle_count_in(const Rect& area, const std::string& emitter) const;
    Variant configuration_warnings() const;

    void read_surroundings();
    bool is_local() const { return local_coords_ || repeater_ != ObjectId(); }
    ArenaKey arena_key() const;
    Transform shown_transform() const;
    void follow_effect();
    void follow_node();
    void start_plays();
    void finish();
    Style style_for(bool is_transparent) const;
    void paint();

    // Its properties.
    Variant resource_;
    EffectResource* effect_ = nullptr;
    bool emitting_ = true;
    double speed_scale_ = 1;
    bool local_coords_ = false;
    bool snap_to_pixels_ = true;
    bool use_fixed_seed_ = false;
    std::int64_t seed_ = 0;
    bool keep_alive_ = false;
    bool free_when_finished_ = false;
    Variant colliders_ = Variant::empty(Type::array);
    Variant materials_ = Variant::empty(Type::dictionary);
    Params params_;

    // What is wanted of the next step.
    struct Wishes {
        bool kill = false;
        bool stop = false;
        bool start = false; // Any call of `play` will do for this.
        int plays = 0;
        bool jump = false;
        bool refresh_colliders = false;
        bool read_surroundings = false;
        std::vector<std::string> params = {};
        std::vector<Command> commands = {};

        bool has_plays() const { return start || plays > 0; }
        int take_plays() { return std::max(std::exchange(plays, 0), std::exchange(start, false) ? 1 : 0); }
    };
    Wishes wishes_;

    // Its place in the scene.
    Stage* stage_ = nullptr;
    bool is_in_tree_ = false;
    bool is_visible_ = true;
    bool is_paused_ = false;
    bool is_in_group_ = false;
    bool was_started_ = false; // It has been emitting in the tree.
    ObjectId repeater_ = {};   // The Parallax2D that repeats it.
    Rid canvas_;
    ArenaKey arena_key_;
    Transform transform_;    // As it is shown in this frame.
    Transform at_last_tick_; // As the latest physics tick began.

    int effect_identity_ = 0;
    int effect_revision_ = 0;
    double seconds_idle_ = 0; // In the editor, since it finished.
    Playback playback_;
    std::optional<Painter> painter_;
    std::vector<View> local_views_;
};

} // namespace motes::godot
