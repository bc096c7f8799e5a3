// The World plays effects: it owns their instances and particles, moves them on in whole ticks, and draws them.
#pragma once

#include "motes/colliders.hpp"
#include "motes/draw_list.hpp"
#include "motes/effect.hpp"
#include "motes/host.hpp"

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace motes {

namespace detail {
struct WorldState;
struct Simulation;
struct WorldAccess;
} // namespace detail

/// How the game measures its world. Every position, velocity, size and rotation that a World takes or gives is in these
/// axes. What belongs to an effect is not: its file, parameters and custom motions stay in pixels, with y down.
struct Axes {
    float pixels_per_unit = 1; ///< From 0.001 to a million.
    bool y_up = false;         ///< Rotations are then anticlockwise.

    /// Each takes a position, a velocity or any other vector.
    Vec2 to_pixels(Vec2 vector) const;
    Vec2 from_pixels(Vec2 vector) const;
};

/// What a World is made with, and keeps.
struct WorldDef {
    double tick_rate = 60;  ///< Ticks a second, from 1 to 1000.
    std::uint64_t seed = 0; ///< Instances that are given none take theirs from this.
    Axes axes = {};
    double max_catch_up = 0.5;           ///< The most seconds that one `advance` runs, but never less than a tick.
    std::size_t max_particles = 1000000; ///< Births past this are dropped and counted. At most 250 million.
    std::size_t max_instances = 100000;  ///< At most 16 million.
    std::size_t max_events = 4000000;    ///< In one `step` or `advance`. Those past this are dropped and counted.
    Allocator allocator = {};            ///< For particles, instances and all else that grows in a World.
    /// If not 0, the World takes one block of this size as it is made, and never asks the allocator again. When that is
    /// full, it is out of memory. WorldStats::peak_bytes shows what a scene needs.
    std::size_t reserved_bytes = 0;
    std::string simd = {};         ///< One of `simd_names()`; the best if empty.
    ParallelFor parallel_for = {}; ///< If empty, all work runs on the calling thread.
    /// Hears of each call or setting that the World refuses: an unknown name, NaN, a number out of range, a full
    /// budget. A refused setting keeps its default, and a refused call changes nothing. It must not call the World, and
    /// runs on the thread that did. Empty it for silence.
    std::function<void(const Diagnostic&)> log = print_diagnostic;
};

/// How an instance starts. Most can be changed later, by the World's setters.
struct PlayOptions {
    Vec2 position = {};
    float rotation = 0;  ///< Turns the shape, the launch and the particles, but not gravity, drift or wobble.
    float scale = 1;     ///< Multiplies every length, speed and acceleration; from 0 to 10000.
    bool flip_x = false; ///< Mirrors what `rotation` turns, before it does.
    bool flip_y = false;
    Color tint = {}; ///< Multiplies every colour.
    int layer = 0;   ///< Added to each emitter's; within a million of 0.
    Group group = {};
    float time_scale = 1;           ///< From 0 to 100.
    std::vector<Param> params = {}; ///< One that `set_param` would refuse is left out.
    /// Instances with one seed look alike. If unset, each gets its own, from the world's seed and when it was played.
    std::optional<std::uint64_t> seed = {};
    /// Keeps the instance from finishing until it is stopped, so that the game can `emit_particle` into it.
    bool keep_alive = false;
    /// If this is off, particles ignore their effect's own `collision.floor`.
    bool own_floor = true;
    /// If not 0, what is endless in the effect repeats after so many ticks of its own time, up to 600 seconds' worth.
    /// Rates, cycles, the waits between bursts and the pace of turbulence are rounded to fit: see World::timing.
    /// Matter and flocks never repeat, so it is refused for an effect that has them.
    int period_ticks = 0;
    /// For an instance that is already under way, such as a shot. Its first births can inherit this, and a `move`
    /// before its first tick is a move like any other. It does not move the instance: the game does that.
    Vec2 velocity = {};
};

/// A setting that has been rounded to fit a period.
struct Rounding {
    std::string_view emitter; ///< Valid as long as the Effect.
    std::string key;          ///< Within the emitter, such as `rate` or `bursts[0].every`.
    double wanted = 0;        ///< For a setting that varies, both are means.
    double fitted = 0;
};

/// How an instance goes on in time, if it is left as it is. Times are seconds on its own clock, from `play`.
struct Timing {
    bool endless = false;
    double longest_life = 0; ///< Of a particle of its endless parts, with its chain of children.
    double full_at = 0;      ///< From then on, those parts look as they always will.
    double settled_at = 0; ///< From then on, all else has gone too. With a period, the whole then repeats bit for bit.
    std::vector<Rounding> roundings = {};
};

/// A particle that the game emits by hand. What is unset comes from the emitter's settings.
struct ParticleDef {
    std::optional<Vec2> position = {}; ///< In the world, whatever the emitter's space.
    std::optional<Vec2> velocity = {}; ///< Likewise.
    std::optional<float> life = {};
    /// Replaces the emitter's `size`. If that changes over life, this is the peak and changes in proportion.
    std::optional<float> size = {};
    std::optional<float> rotation = {};
    Color tint = {};
    std::array<float, motion_data_count> data = {}; ///< For custom motion.
};

/// A live particle at the latest tick.
struct Particle {
    Instance instance;
    std::string_view emitter; ///< Valid as long as the Effect.
    /// Its number among the emitter's scheduled births. Those emitted by hand count from 2^31, and those born by
    /// distance from 3 * 2^30. A child's is a hash of its parent's.
    std::uint32_t id = 0;
    Vec2 position;
    Vec2 velocity; ///< Of all its motion but wobble and jitter.
    float age = 0, life = 0;
    float width = 0, height = 0, rotation = 0;
    float r = 0, g = 0, b = 0, a = 0; ///< Straight, from 0 to 1.
};

enum class EventType : std::uint8_t {
    hit,     ///< It struck a collider or its own floor. Resting or sliding on one is not a hit.
    death,   ///< Its life ended, perhaps by a hit or an arrival, which is then listed first.
    arrival, ///< It reached its homing target, or an attractor absorbed it.
};

/// Something that happened to a particle, as it was at that moment.
struct Event {
    EventType type = EventType::hit;
    Instance instance;        ///< It may have finished since.
    std::string_view emitter; ///< Valid as long as the list. It ends in a null character.
    std::uint32_t id = 0;     ///< As Particle::id.
    Vec2 position;
    Vec2 velocity; ///< For a hit, just before it.
    Color color;   ///< With alpha and tints.

    // These are set only for a hit.
    Vec2 normal;             ///< Out of the surface, of length 1.
    Collider collider;       ///< Null for the effect's own floor.
    std::uint64_t tag = 0;   ///< The collider's.
    int column = 0, row = 0; ///< The tile, if the collider is a TileGrid.

    EmitterId emitter_id; ///< Stands for `emitter`.
};

/// An upright box.
struct Bounds {
    Vec2 min = {};
    Vec2 max = {};
};

/// A sudden push. A particle at its centre gains all of `speed` and `velocity`, and one at its edge gains nothing.
struct Blast {
    Vec2 position = {};
    float radius = 0;
    float speed = 0;    ///< Away from the centre, or towards it if negative.
    Vec2 velocity = {}; ///< The same way for all, as from a kick.
};

/// The counts of ticks, births and drops are since the World was made.
struct WorldStats {
    std::uint64_t ticks = 0;
    std::size_t instances = 0;
    std::size_t particles = 0;           ///< Alive at the latest tick.
    std::uint64_t births = 0;            ///< With those that then missed their `chance`.
    std::uint64_t dropped_births = 0;    ///< For want of budget, `max_particles` or memory.
    std::uint64_t dropped_events = 0;    ///< Past `max_events`.
    std::uint64_t dropped_instances = 0; ///< Plays that were refused for want of `max_instances` or memory.
    std::size_t bytes = 0;               ///< In use now. Snapshots and draw lists have their own.
    std::size_t peak_bytes = 0;          ///< The most that has ever been.
};

/// Where time has gone since World::start_profile, in seconds. No two parts overlap.
struct Profile {
    std::uint64_t ticks = 0;
    std::uint64_t particles = 0; ///< Those alive after each of the ticks, added up.
    double play = 0;             ///< In `play`, `seek` and `replace`, with their prewarms.
    double move = 0;             ///< Forces, collision, matter, flocks and custom motion.
    double events = 0;           ///< Finding events, and the parents of children.
    double spawn = 0;            ///< Schedules and births.
    double upkeep = 0;           ///< The rest of a tick: clocks, dropping the dead and finishing instances.
    double draw = 0;             ///< In `draw`.

    double total() const { return play + move + events + spawn + upkeep + draw; }
};

/// A World's state, saved in memory from that World's allocator but outside any reserved block. Saving into the same
/// Snapshot again reuses it. It keeps alive the effects that were playing, and may outlive the World.
class Snapshot {
public:
    Snapshot();
    Snapshot(Snapshot&&) noexcept;
    Snapshot& operator=(Snapshot&&) noexcept;
    ~Snapshot();

private:
    friend class World;
    std::unique_ptr<detail::Simulation> saved_;
};

/// Const calls may run on several threads at once; any other call needs the World to itself.
class World {
public:
    /// It cannot fail: see WorldDef::log.
    explicit World(const WorldDef& def = {});
    World(World&&) noexcept;
    World& operator=(World&&) noexcept;
    ~World();

    /// Makes it as it was when new, with no instances, colliders, wind or groups' settings, and gives back their
    /// memory. Every handle then names nothing. The quality and the whole world's profile stay.
    void clear();

    // Instances

    /// Starts an instance, whose first births come in the next tick. The handle need not be kept: an instance removes
    /// itself when it finishes. Returns a null handle if the call is refused.
    ///
    /// Until that tick, to move, turn, scale or flip it is to have played it so. Any prewarm is then made again.
    Instance play(const Effect& effect, const PlayOptions& options = {});

    /// Births are spread along the way, over the time of the next `advance` or `step`. The velocity that they can
    /// inherit is worked out from the latest moves, so it is true at any rate of physics and frames, and a jump is no
    /// speed.
    void move(Instance instance, Vec2 position);
    /// Jumps there, with no births on the way.
    void teleport(Instance instance, Vec2 position);
    /// Turns the short way round, spread over time as `move` is.
    void set_rotation(Instance instance, float degrees);
    /// These seven change what PlayOptions has under the same name, within the same limits.
    void set_scale(Instance instance, float scale);
    void set_flip(Instance instance, bool flip_x, bool flip_y);
    void set_tint(Instance instance, Color tint);
    void set_layer(Instance instance, int layer);
    void set_group(Instance instance, Group group);
    void set_time_scale(Instance instance, float time_scale);

    /// Settings read through life follow at once; those read at birth change for later births. A setting that this
    /// takes out of its range stays at the end of the range. Returns false if nothing was set.
    bool set_param(Instance instance, std::string_view name, const ParamValue& value);
    bool set_param(Instance instance, ParamId param, const ParamValue& value);

    /// These three give what the game last set, or 0 if the instance has finished.
    Vec2 position(Instance instance) const;
    float rotation(Instance instance) const;
    float scale(Instance instance) const;
    /// What the game last set, or else the effect's default. Nothing if the instance has finished, or the call is
    /// refused. A vector that is the `position` of a force or of homing follows `shift_origin`.
    std::optional<ParamValue> param(Instance instance, std::string_view name) const;
    std::optional<ParamValue> param(Instance instance, ParamId param) const;

    /// A paused instance is drawn, but its time stands still.
    void set_paused(Instance instance, bool paused);
    /// While this is off, time runs and particles move, but scheduled births are skipped.
    void set_emitting(Instance instance, bool emitting);
    /// Ends emission for good, but particles still spawn their children. The instance finishes when its last particle
    /// dies, which those of an emitter with `dies_on_stop` do in the next tick.
    void stop(Instance instance);
    /// Finishes the instance now, and removes its particles.
    void kill(Instance instance);

    /// Adds one particle to the named emitter, born as the instance's next tick begins. Returns false if the call is
    /// refused, or the instance has been stopped.
    bool emit_particle(Instance instance, std::string_view emitter, const ParticleDef& particle = {});
    bool emit_particle(Instance instance, EmitterId emitter, const ParticleDef& particle = {});

    /// Breaks up one of the game's sprites: emits a particle at the centre of each pixel that is not transparent,
    /// tinted with its colour. The sprite is `image`, or a region of it, centred on the instance and turned, flipped
    /// and scaled with it. An `outward` launch is away from that centre. Returns how many particles it emitted.
    std::size_t shatter(Instance instance, std::string_view emitter, const Image& image,
                        std::optional<Region> region = {});

    /// Hot reload: changes every instance of `old_effect` to `new_effect` in place. Handles, clocks, particles, places
    /// in the draw order and the parameters that the game has set all stay, and nothing that has fired fires again.
    /// Emitters are matched by name. One that is new is sought to the instance's time, and so is one whose `space` has
    /// changed, unless that would lose particles. Instances that were played endless last until they are stopped, so
    /// that an edit which silences a torch for a moment does not put it out. An edit is no part of the game's history,
    /// so `restore` does not undo it.
    void replace(const Effect& old_effect, const Effect& new_effect);

    /// True until the instance has finished: no birth is still to come, and its last particle has died.
    bool alive(Instance instance) const;
    /// The instances that finished in the latest `step` or `advance`, or were killed before it. Each is listed once.
    /// Valid until the next of those calls, or `restore`.
    std::span<const Instance> finished() const;

    /// How many particles of the named emitter, or of all, are alive in the instance at the latest tick.
    std::size_t count(Instance instance, std::string_view emitter = {}) const;
    template <std::same_as<EmitterId> Id> // So that `{}` is still the empty name.
    std::size_t count(Instance instance, Id emitter) const {
        return count_of(instance, emitter);
    }

    /// A box that holds all that the instance draws until the next tick or change, with a little to spare. It is
    /// infinite along an axis that wraps or has parallax. Nothing if the instance has no particles. It costs a quick
    /// pass over them, and is not needed for culling: `draw` does that itself.
    std::optional<Bounds> bounds(Instance instance) const;

    // Groups

    /// These two hold until they are set again, also for instances that join later. An instance keeps its own settings:
    /// it runs only if neither it nor its group is paused, and at the product of the two scales, up to 100.
    void set_paused(Group group, bool paused);
    void set_time_scale(Group group, float time_scale);
    /// These two act on the instances that are in the group now, and leave its pause and time scale as they are.
    void stop(Group group);
    void kill(Group group);

    // Colliders, wind and events

    /// Returns a null handle if the call is refused.
    Collider add_collider(const ColliderDef& def);
    /// Moves and turns a collider, over the time of the next `advance` or `step`, so that it sweeps, pushes and carries
    /// particles. The speed that it gives them is worked out from its latest moves, as an instance's is. All else
    /// changes at once. It jumps instead if it has not yet had a tick, or is given another kind of shape, other points
    /// or another number of tiles. Returns false if nothing was set.
    bool set_collider(Collider collider, const ColliderDef& def);
    /// The same, but it always jumps. It pushes out the particles that it then covers, and gives them no speed.
    bool teleport_collider(Collider collider, const ColliderDef& def);
    /// Its handle then names nothing.
    void remove_collider(Collider collider);
    /// Changes one tile of a TileGrid that was made with `copy`. Returns false if nothing was set.
    bool set_tile(Collider grid, int column, int row, Tile tile);
    /// Of any TileGrid. It is empty beyond the grid, and for a handle that names none.
    Tile tile(Collider grid, int column, int row) const;

    /// A velocity, of which each emitter's `wind` says how much is added to its motion.
    void set_wind(Vec2 velocity);
    Vec2 wind() const;

    // These two take one quick pass over the selected particles. They leave out those that wrap or have parallax,
    // since those have no one place in the world.

    /// Adds to the velocity of the particles within its radius, and wakes them. Colliders give no shelter from it.
    void blast(const Blast& blast, const Selection& selection = {});
    /// How many live particles have their centres in the box at the latest tick: of all emitters, or of those that
    /// have that name.
    std::size_t count_in(const Bounds& box, const Selection& selection = {}, std::string_view emitter = {}) const;

    /// Makes that point the origin: it is taken from the position of every instance, particle and collider, and of the
    /// targets of forces and homing. Take it from your camera too, and nothing is seen to move. Use whole pixels. A
    /// custom motion's data is the game's own, and is left as it is.
    void shift_origin(Vec2 new_origin);

    /// What emitters' `events` asked for, from the latest `step` or `advance`, tick by tick. A particle's hits are in
    /// the order that it made them. A prewarm or seek reports nothing. Valid until the next `step`, `advance` or
    /// `restore`; so the game can play and change things as it goes through the list.
    std::span<const Event> events() const;

    // Quality

    /// The share of scheduled births that happen, from 0 to 1 (the default). They are evenly spread, and are the very
    /// particles that full quality would have. Unless the share is 0, each burst and each emitter's stream keeps its
    /// first birth; a particle's children count as one of those. An emitter's `max_particles` shrinks in proportion.
    /// Particles that the game emits by hand are never thinned. Like the budgets, this is the player's setting rather
    /// than state, so `restore` leaves it alone.
    void set_quality(float share);
    float quality() const;

    // Time

    /// Runs one tick.
    void step();
    /// Lets `dt` seconds pass and runs the ticks that fall due. `draw` then shows the world one tick behind that time,
    /// so that it has a tick on either side. A `dt` that is zero, negative or NaN lets no time pass.
    void advance(double dt);

    /// Puts an instance as it would be that long after `play` (up to a million seconds, to the nearest of its steps),
    /// had it and its surroundings always been as they are now. That costs about one lifetime of its particles,
    /// whatever the time. Particles emitted by hand are removed. One that is past its end finishes at the next tick,
    /// unless it is kept alive. Returns false if the call is refused, or the instance has been stopped.
    ///
    /// Matter and flocks remember all their past, so they are played from the start, and meet no other instance on the
    /// way. The call is refused if that would take more than a few seconds.
    bool seek(Instance instance, double seconds);
    /// The seconds that an instance has run, on its own clock and without any prewarm; or 0 if it has finished.
    double time(Instance instance) const;
    /// As it is with the instance's own period or, to help in choosing one, as it would be with another. It is empty
    /// if the instance has finished, or the call is refused.
    Timing timing(Instance instance, std::optional<int> period_ticks = {}) const;

    // Looking

    /// Replaces the contents of `list` with what `view` sees of the selection. Instances that are out of view are
    /// passed over quickly.
    void draw(const View& view, DrawList& list, const Selection& selection = {}) const;
    /// For a game that has a display list: fills `list` with these instances alone, each whole and over those before
    /// it. That looks like a `draw` for each, but costs little more than one for all. Those that have finished, and
    /// repeats, are left out. A Compositor keeps one set of trails for all such lists, and those sorted by instance.
    void draw_instances(const View& view, DrawList& list, std::span<const Instance> instances) const;
    /// Every live particle, in draw order. For tools and tests: it is far slower than `draw`.
    std::vector<Particle> particles() const;
    /// It costs no more for more particles.
    WorldStats stats() const;
    /// The instruction set in use: one of `simd_names()`.
    std::string_view simd() const;

    // Profiling

    /// Sets all the figures to zero, and times the work from now on. That changes no result, and costs a few readings
    /// of the clock for each emitter in each frame.
    void start_profile();
    /// Keeps the figures as they are.
    void stop_profile();
    /// Of the whole world, by the clock on the wall.
    Profile profile() const;
    /// Of one effect's instances. With a `parallel_for`, its `move` and `draw` add up the time of all threads. Its
    /// figures start again if it is replaced, or if `restore` goes back to before it was first played.
    Profile profile(const Effect& effect) const;

    // Replay

    // The state includes the wind and the colliders, but the cells of a TileGrid only if they were copied.

    /// Equal for equal states, on every machine. It leaves out the counts in WorldStats.
    std::uint64_t hash() const;
    /// Costs about a copy of the live particles. Returns false, and leaves the snapshot empty, if memory runs out.
    bool save(Snapshot& snapshot) const;
    /// Goes back to a saved state. Handles from before the save work again; later ones name nothing. Returns false if
    /// the snapshot is empty or has another tick rate (nothing changes), or if memory runs out (the World is emptied).
    /// The snapshot may be another World's. It brings its seed, but none of the other settings of a WorldDef.
    /// An effect that has been replaced since the save is replaced again.
    bool restore(const Snapshot& snapshot);

private:
    friend detail::WorldAccess;
    std::size_t count_of(Instance instance, EmitterId emitter) const;

    std::unique_ptr<detail::WorldState> state_;
};

} // namespace motes
