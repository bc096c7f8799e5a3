// The calls of world.hpp. Each checks its arguments, converts between the game's axes and pixels, and leaves the work
// to sim/ or draw/.
#include "motes/world.hpp"

#include "draw/bounds.hpp"
#include "draw/draw.hpp"
#include "draw/particles.hpp"
#include "effect/sprites/sprite_library.hpp"
#include "sim/collision/collider_calls.hpp"
#include "sim/emission/manual_emission.hpp"
#include "sim/interaction/regions.hpp"
#include "sim/world/arguments.hpp"
#include "sim/world/axes.hpp"
#include "sim/world/controls.hpp"
#include "sim/world/finish.hpp"
#include "sim/world/groups.hpp"
#include "sim/world/origin.hpp"
#include "sim/world/placement.hpp"
#include "sim/world/play.hpp"
#include "sim/world/profile.hpp"
#include "sim/world/replace.hpp"
#include "sim/world/seek.hpp"
#include "sim/world/snapshot.hpp"
#include "sim/world/state_hash.hpp"
#include "sim/world/tick.hpp"
#include "sim/world/timing.hpp"

namespace motes {

using namespace detail;

namespace {

// Where a handle leads. It is false if the instance has finished.
struct Found {
    EffectState* effect = nullptr;
    std::uint32_t index = 0;

    explicit operator bool() const { return effect != nullptr; }
    InstanceState* operator->() const { return &effect->instances[index]; }
};

Found find_instance(WorldState& world, Instance instance) {
    const Address* const address = world.sim.find(instance);
    return address == nullptr ? Found{} : Found{&world.sim.effects[address->effect], address->index};
}

// Nothing if the instance can take no more particles, or lacks the emitter.
template <class Name>
std::optional<RunRef> find_open_run(WorldState& world, Instance instance, Name name) {
    const Found found = find_instance(world, instance);
    if (!found) {
        return std::nullopt;
    }
    const std::optional<std::uint32_t> emitter = emitter_called(world, *found.effect, name);
    if (!emitter || found->stopped) {
        return std::nullopt;
    }
    return RunRef{*found.effect, *emitter, found.index};
}

template <class Name>
bool emit_into(WorldState& world, Instance instance, Name emitter, const ParticleDef& particle) {
    const std::optional<RunRef> run = find_open_run(world, instance, emitter);
    return run && accepts_particle(world, particle) && queue_particle(world, *run, to_pixels(world.def.axes, particle));
}

template <class Name>
std::size_t count_of_emitter(WorldState& world, Instance instance, Name name) {
    const Found found = find_instance(world, instance);
    if (!found) {
        return 0;
    }
    const std::optional<std::uint32_t> emitter = emitter_called(world, *found.effect, name);
    return emitter ? found.effect->pools[*emitter].runs[found.index].live : 0;
}

template <class Name>
bool set_param_of(WorldState& world, Instance instance, Name name, const ParamValue& value) {
    const Found found = find_instance(world, instance);
    if (!found) {
        return false;
    }
    const std::optional<FoundParam> param = param_called(world, *found.effect, name);
    return param && change_param(world, *found.effect, found.index, *param, value);
}

template <class Name>
std::optional<ParamValue> param_of(WorldState& world, Instance instance, Name name) {
    const Found found = find_instance(world, instance);
    if (!found) {
        return std::nullopt;
    }
    const std::optional<FoundParam> param = param_called(world, *found.effect, name);
    return param ? std::optional(read_param(*found.effect, found.index, *param)) : std::nullopt;
}

} // namespace

Snapshot::Snapshot() = default;
Snapshot::Snapshot(Snapshot&&) noexcept = default;
Snapshot& Snapshot::operator=(Snapshot&&) noexcept = default;
Snapshot::~Snapshot() = default;

World::World(const WorldDef& def) {
    WorldDef settings = def;
    const bool half_set = (def.allocator.allocate == nullptr) != (def.allocator.release == nullptr);
    settings.allocator = half_set ? Allocator{} : def.allocator;
    state_ = std::make_unique<WorldState>(std::move(settings));
    if (half_set) {
        state_->refuse(Problem::bad_call, "an allocator needs both of its functions");
    }
}

World::World(World&&) noexcept = default;
World& World::operator=(World&&) noexcept = default;
World::~World() = default;

void World::clear() {
    state_->clear();
}

// Instances

Instance World::play(const Effect& effect, const PlayOptions& options) {
    if (!effect) {
        state_->refuse(Problem::bad_call, "play: the effect is empty");
        return {};
    }
    if (!accepts_options(*state_, options)) {
        return {};
    }
    const Axes& axes = state_->def.axes;
    const Pose pose = {axes.to_pixels(options.position), other_angle(axes, options.rotation)};
    const Stopwatch stopwatch(*state_, Phase::play);
    return play_instance(*state_, EffectAccess::program(effect), pose, options);
}

void World::move(Instance instance, Vec2 position) {
    if (const Found found = find_instance(*state_, instance); found && accepts_pose(*state_, {position})) {
        move_instance(*state_, *found.effect, found.index, state_->def.axes.to_pixels(position));
    }
}

void World::teleport(Instance instance, Vec2 position) {
    if (const Found found = find_instance(*state_, instance); found && accepts_pose(*state_, {position})) {
        teleport_instance(*state_, *found.effect, found.index, state_->def.axes.to_pixels(position));
    }
}

void World::set_rotation(Instance instance, float degrees) {
    if (const Found found = find_instance(*state_, instance); found && accepts_pose(*state_, {{}, degrees})) {
        turn_instance(*state_, *found.effect, found.index, other_angle(state_->def.axes, degrees));
    }
}

void World::set_scale(Instance instance, float scale) {
    if (const Found found = find_instance(*state_, instance); found && accepts_scale(*state_, scale)) {
        scale_instance(*state_, *found.effect, found.index, to_float(scale));
    }
}

void World::set_flip(Instance instance, bool flip_x, bool flip_y) {
    if (const Found found = find_instance(*state_, instance)) {
        flip_instance(*state_, *found.effect, found.index, flip_x, flip_y);
    }
}

void World::set_tint(Instance instance, Color tint) {
    if (const Found found = find_instance(*state_, instance)) {
        found->tint = tint;
    }
}

void World::set_layer(Instance instance, int layer) {
    if (const Found found = find_instance(*state_, instance); found && accepts_layer(*state_, layer)) {
        found->layer = layer;
        found.effect->by_layer.change(found.index, layer);
    }
}

void World::set_group(Instance instance, Group group) {
    if (const Found found = find_instance(*state_, instance)) {
        change_group(state_->sim, *found.effect, found.index, group);
    }
}

void World::set_time_scale(Instance instance, float time_scale) {
    if (const Found found = find_instance(*state_, instance); found && accepts_time_scale(*state_, time_scale)) {
        found->resumed = found->resumed || found->step == 0;
        found->step = step_for(time_scale);
    }
}

void World::set_paused(Instance instance, bool paused) {
    if (const Found found = find_instance(*state_, instance)) {
        found->resumed = found->resumed || (found->paused && !paused);
        found->paused = paused;
    }
}

void World::set_emitting(Instance instance, bool emitting) {
    if (const Found found = find_instance(*state_, instance)) {
        found->resumed = found->resumed || (!found->emitting && emitting);
        found->emitting = emitting;
    }
}

bool World::set_param(Instance instance, std::string_view name, const ParamValue& value) {
    return set_param_of(*state_, instance, name, value);
}

bool World::set_param(Instance instance, ParamId param, const ParamValue& value) {
    return set_param_of(*state_, instance, param, value);
}

Vec2 World::position(Instance instance) const {
    const Found found = find_instance(*state_, instance);
    return found ? state_->def.axes.from_pixels(found->latest.position) : Vec2{};
}

float World::rotation(Instance instance) const {
    const Found found = find_instance(*state_, instance);
    return found ? other_angle(state_->def.axes, found->latest.rotation) : 0;
}

float World::scale(Instance instance) const {
    const Found found = find_instance(*state_, instance);
    return found ? found->given_scale : 0;
}

std::optional<ParamValue> World::param(Instance instance, std::string_view name) const {
    return param_of(*state_, instance, name);
}

std::optional<ParamValue> World::param(Instance instance, ParamId param) const {
    return param_of(*state_, instance, param);
}

void World::stop(Instance instance) {
    if (const Found found = find_instance(*state_, instance)) {
        stop_instance(*found.effect, found.index);
    }
}

void World::kill(Instance instance) {
    if (const Found found = find_instance(*state_, instance)) {
        kill_instance(*state_, *found.effect, found.index);
    }
}

bool World::emit_particle(Instance instance, std::string_view emitter, const ParticleDef& particle) {
    return emit_into(*state_, instance, emitter, particle);
}

bool World::emit_particle(Instance instance, EmitterId emitter, const ParticleDef& particle) {
    return emit_into(*state_, instance, emitter, particle);
}

std::size_t World::shatter(Instance instance, std::string_view emitter, const Image& image,
                           std::optional<Region> region) {
    const std::optional<RunRef> run = find_open_run(*state_, instance, emitter);
    if (!run) {
        return 0;
    }
    const Result<Cutout> sprite = cut_out(image, region, "the image");
    if (!sprite) {
        state_->refuse(Problem::bad_image, "shatter: " + sprite.diagnostics().front().message);
        return 0;
    }
    return queue_pixels(*state_, *run, sprite.value());
}

void World::replace(const Effect& old_effect, const Effect& new_effect) {
    if (!new_effect) {
        state_->refuse(Problem::bad_call, "replace: the new effect is empty");
        return;
    }
    const Stopwatch stopwatch(*state_, Phase::play);
    replace_effect(*state_, old_effect, new_effect);
}

bool World::alive(Instance instance) const {
    return state_->sim.find(instance) != nullptr;
}

std::span<const Instance> World::finished() const {
    return {state_->finished.data(), state_->finished.size()};
}

std::size_t World::count(Instance instance, std::string_view emitter) const {
    const Found found = find_instance(*state_, instance);
    if (!found || !emitter.empty()) {
        return count_of_emitter(*state_, instance, emitter);
    }
    std::size_t live = 0;
    for (const Pool& pool : found.effect->pools) {
        live += pool.runs[found.index].live;
    }
    return live;
}

std::size_t World::count_of(Instance instance, EmitterId emitter) const {
    return count_of_emitter(*state_, instance, emitter);
}

std::optional<Bounds> World::bounds(Instance instance) const {
    const Found found = find_instance(*state_, instance);
    if (!found) {
        return std::nullopt;
    }
    const std::optional<Bounds> box = instance_bounds(*state_, *found.effect, found.index);
    return box ? std::optional(from_pixels(state_->def.axes, *box)) : std::nullopt;
}

// Groups

void World::set_paused(Group group, bool paused) {
    GroupClock clock = state_->sim.group_clock(group);
    clock.paused = paused;
    set_group_clock(*state_, clock);
}

void World::set_time_scale(Group group, float time_scale) {
    if (accepts_time_scale(*state_, time_scale)) {
        GroupClock clock = state_->sim.group_clock(group);
        clock.step = step_for(time_scale);
        set_group_clock(*state_, clock);
    }
}

void World::stop(Group group) {
    stop_group(state_->sim, group);
}

void World::kill(Group group) {
    kill_group(*state_, group);
}

// Colliders, wind and events

Collider World::add_collider(const ColliderDef& def) {
    return detail::add_collider(*state_, def);
}

bool World::set_collider(Collider collider, const ColliderDef& def) {
    return detail::set_collider(*state_, collider, def, false);
}

bool World::teleport_collider(Collider collider, const ColliderDef& def) {
    return detail::set_collider(*state_, collider, def, true);
}

void World::remove_collider(Collider collider) {
    detail::remove_collider(*state_, collider);
}

bool World::set_tile(Collider grid, int column, int row, Tile tile) {
    return detail::set_tile(*state_, grid, column, row, tile);
}

Tile World::tile(Collider grid, int column, int row) const {
    return tile_of(*state_, grid, column, row);
}

void World::set_wind(Vec2 velocity) {
    if (state_->accepts(velocity, "the wind")) {
        const Vec2 wind = state_->def.axes.to_pixels(velocity);
        state_->sim.wind = {to_float(wind.x), to_float(wind.y)};
        state_->sim.strongest_wind = std::max(state_->sim.strongest_wind, Point(wind).length());
    }
}

Vec2 World::wind() const {
    return state_->def.axes.from_pixels(state_->sim.wind);
}

void World::blast(const Blast& blast, const Selection& selection) {
    const WorldState& world = *state_;
    const Axes& axes = world.def.axes;
    const double most = limits::number / axes.pixels_per_unit;
    if (world.accepts(blast.position, "a blast's position") &&
        world.accepts(blast.radius, 0, most, "a blast's radius") &&
        world.accepts(blast.speed, -most, most, "a blast's speed") &&
        world.accepts(blast.velocity, "a blast's velocity")) {
        apply_blast(*state_,
                    {axes.to_pixels(blast.position), blast.radius * axes.pixels_per_unit,
                     blast.speed * axes.pixels_per_unit, axes.to_pixels(blast.velocity)},
                    selection);
    }
}

std::size_t World::count_in(const Bounds& box, const Selection& selection, std::string_view emitter) const {
    if (std::isnan(box.min.x) || std::isnan(box.min.y) || std::isnan(box.max.x) || std::isnan(box.max.y)) {
        state_->refuse(Problem::not_finite, "count_in: the box must be made of numbers");
        return 0;
    }
    const Found found = find_instance(*state_, selection.instance.value_or(Instance()));
    if (found && !emitter.empty() && !emitter_called(*state_, *found.effect, emitter)) {
        return 0;
    }
    const Extent area = Extent::around(state_->def.axes.to_pixels(box.min), state_->def.axes.to_pixels(box.max), 0);
    return count_in_box(*state_, {rounded(area.min), rounded(area.max)}, selection, emitter);
}

void World::shift_origin(Vec2 new_origin) {
    if (state_->accepts(new_origin, "the new origin")) {
        shift_world(*state_, state_->def.axes.to_pixels(new_origin));
    }
}

std::span<const Event> World::events() const {
    return {state_->events.data(), state_->events.size()};
}

// Quality

void World::set_quality(float share) {
    if (state_->accepts(share, 0, 1, "the quality")) {
        // Rounding up could add a birth to a round share of a round count, such as 0.3 of 10.
        const auto quality = static_cast<Quality>(share * full_quality);
        state_->quality = share > 0 ? std::max<Quality>(quality, 1) : 0;
    }
}

float World::quality() const {
    return state_->quality_share();
}

// Time

void World::step() {
    step_world(*state_);
}

void World::advance(double dt) {
    advance_world(*state_, dt);
}

bool World::seek(Instance instance, double seconds) {
    const Found found = find_instance(*state_, instance);
    if (!found || !state_->accepts(seconds, 0, limits::seek_time, "the time to seek")) {
        return false;
    }
    if (found->stopped) {
        return false;
    }
    const Stopwatch stopwatch(*state_, Phase::play);
    return seek_instance(*state_, *found.effect, found.index, seconds);
}

double World::time(Instance instance) const {
    const Found found = find_instance(*state_, instance);
    return found ? static_cast<double>(found->age) / one_tick / state_->sim.tick_rate : 0;
}

Timing World::timing(Instance instance, std::optional<int> period_ticks) const {
    const Found found = find_instance(*state_, instance);
    if (!found || !accepts_period(*state_, period_ticks.value_or(0))) {
        return {};
    }
    return timing_of(state_->sim, *found.effect, found.index, period_ticks);
}

// Looking

namespace {

// `fill(view)` gets it in pixels, and returns false if memory runs out. The list is then left empty.
template <class Fill>
void fill_list(WorldState& world, const View& view, DrawList& list, const char* if_it_fails, const Fill& fill) {
    list.clear();
    if (accepts_view(world, view) && !fill(to_pixels(world.def.axes, view))) {
        list.clear();
        world.refuse(Problem::out_of_memory, if_it_fails);
    }
}

} // namespace

void World::draw(const View& view, DrawList& list, const Selection& selection) const {
    fill_list(*state_, view, list, "draw: out of memory",
              [&](const View& seen) { return draw_world(*state_, seen, selection, *list.state_); });
}

void World::draw_instances(const View& view, DrawList& list, std::span<const Instance> instances) const {
    fill_list(*state_, view, list, "draw_instances: out of memory",
              [&](const View& seen) { return detail::draw_instances(*state_, seen, instances, *list.state_); });
}

std::vector<Particle> World::particles() const {
    std::vector<Particle> particles = list_particles(*state_);
    for (Particle& particle : particles) {
        particle = from_pixels(state_->def.axes, particle);
    }
    return particles;
}

WorldStats World::stats() const {
    WorldStats stats = state_->sim.stats;
    stats.bytes = state_->heap.bytes();
    stats.peak_bytes = state_->heap.peak_bytes();
    return stats;
}

std::string_view World::simd() const {
    return name_of(state_->target);
}

// Profiling

void World::start_profile() {
    start_profiling(*state_);
}

void World::stop_profile() {
    state_->is_profiling = false;
}

Profile World::profile() const {
    return profile_of_world(*state_);
}

Profile World::profile(const Effect& effect) const {
    return profile_of_effect(*state_, EffectAccess::program(effect).get());
}

// Replay

std::uint64_t World::hash() const {
    return hash_state(state_->sim);
}

bool World::save(Snapshot& snapshot) const {
    if (!snapshot.saved_) {
        snapshot.saved_ = std::make_unique<Simulation>(state_->def.allocator);
    }
    if (!copy_simulation(*snapshot.saved_, state_->sim)) {
        snapshot.saved_.reset();
        state_->refuse(Problem::out_of_memory, "save: out of memory");
        return false;
    }
    return true;
}

bool World::restore(const Snapshot& snapshot) {
    if (!snapshot.saved_ || snapshot.saved_->tick_rate != state_->sim.tick_rate) {
        state_->refuse(Problem::bad_call, "restore: the snapshot is empty, or has another tick rate");
        return false;
    }
    return restore_simulation(*state_, *snapshot.saved_);
}

} // namespace motes
