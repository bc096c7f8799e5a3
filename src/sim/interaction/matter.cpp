#include "sim/interaction/matter.hpp"

#include "sim/interaction/matter_solver.hpp"
#include "sim/interaction/waking.hpp"
#include "sim/world/world_state.hpp"

namespace motes::detail {
namespace {

// Beats a second. With this many times the root of gravity over spacing, a pool is as squashy at any size.
constexpr double beats_per_root = 15;
constexpr double fewest_beats = 180;
constexpr double most_beats = 960;

constexpr int most_substeps_in_a_round = 4;
// Matter keeps up with a time scale of this much, and no more.
constexpr double fastest_matter_time = 8;
constexpr float calm_of_a_liquid = 0.999F;

// What a member's formulas come to.
struct MatterSettings {
    explicit MatterSettings(const MemberRun& member) {
        const Matter& matter = *member.emitter().matter;
        const Point gravity = {member.value_of(matter.gravity.x), member.value_of(matter.gravity.y)};
        rate = std::clamp(beats_per_root * std::sqrt(gravity.length() / member.value_of(matter.spacing)), fewest_beats,
                          most_beats);
        stiffness = member.value_of(matter.stiffness);
        viscosity = member.value_of(matter.viscosity);
        friction = member.value_of(matter.friction);
        cohesion = member.value_of(matter.cohesion);
        weight = member.value_of(matter.weight);
    }

    double rate = 0; // Before any stiffness.
    double stiffness = 0;
    double viscosity = 0;
    double friction = 0;
    double cohesion = 0;
    double weight = 0;
};

class MatterStep {
public:
    MatterStep(WorldState& world, Body body) : world_(world), crowd_(world.crowd), body_(body) {}

    std::optional<std::uint64_t> run() {
        double lightest = HUGE_VAL;
        bool is_any_awake = false;
        for (MemberRun& member : body_) {
            const MatterSettings it(member);
            const std::uint32_t hash =
                Hasher().add(member.size, it.viscosity, it.friction, it.cohesion, it.weight).value32();
            member.sleep_mark = asleep + static_cast<float>(hash >> 12U) * 0x1p-20F;
            lightest = std::min(lightest, it.weight);
            has_shear_ = has_shear_ || member.is_grain() || it.viscosity > 0 || it.cohesion > 0;
            clear_hits(member);
            is_any_awake = notice_changes(world_, member) || is_any_awake;
        }
        if (!is_any_awake) {
            return 0;
        }
        // What is heavier needs more pressure to bear it.
        for (const MemberRun& member : body_) {
            const MatterSettings it(member);
            rate_ = std::max(rate_, it.rate * it.stiffness * std::sqrt(it.weight / lightest));
        }
        const double seconds = std::min<double>(body_.front().run().ticks, fastest_matter_time) / world_.sim.tick_rate;
        substeps_ = std::max(1, static_cast<int>(std::ceil(seconds * rate_ - 1e-3)));
        length_ = seconds * rate_ / substeps_;
        for (MemberRun& member : body_) {
            set_traits(member, lightest);
        }
        const int rounds = (substeps_ + most_substeps_in_a_round - 1) / most_substeps_in_a_round;
        std::uint64_t work = 0;
        for (int round = 0; round < rounds; ++round) {
            const int first = substeps_ * round / rounds;
            const int end = substeps_ * (round + 1) / rounds;
            if (!run_round(first, end)) {
                return std::nullopt;
            }
            work += crowd_.slots.size() * static_cast<std::uint64_t>(end - first);
        }
        return work;
    }

private:
    void clear_hits(const MemberRun& member) {
        if (float* const hits = member.columns()[Column::hit_what]) {
            std::fill_n(hits + member.run().first, member.run().used, 0.0F);
            wants_hits_ = true;
        }
    }

    // Settings are given for the member's own beat, so that a stiffer body behaves alike.
    void set_traits(MemberRun& member, double lightest) const {
        const MatterSettings it(member);
        const double beat = it.rate / rate_;
        const double lightness = lightest / it.weight;
        const double stress = beat * beat / lightness;
        const double slope = it.friction / std::sqrt(1 + it.friction * it.friction);
        const double memory = 50 * it.viscosity * it.viscosity * beat;
        const bool is_grain = member.is_grain();
        // What is viscous also holds together, or it would crack before it flowed.
        const double cohesion = (is_grain ? 0.02 * it.cohesion : 0.007 * it.cohesion + 0.01 * it.viscosity) * stress;
        const double blending = is_grain ? 0.03 : 0.004 + 0.02 * (it.viscosity + it.cohesion);
        const auto set = [&](MatterTrait which, double value) {
            member.traits[static_cast<std::size_t>(which)] = to_float(value);
        };
        set(MatterTrait::lightness, lightness);
        set(MatterTrait::cohesion, cohesion);
        set(MatterTrait::tension, is_grain ? 0 : 0.007 * it.cohesion * stress);
        set(MatterTrait::blending, std::min(blending * beat / lightness, 0.03));
        set(MatterTrait::shear_kept, is_grain ? 1 : memory / (memory + length_));
        set(MatterTrait::shear_slope, slope);
        set(MatterTrait::shear_base,
            is_grain ? slope * cohesion : (0.008 + 0.014 * it.viscosity * it.viscosity) * stress);
        set(MatterTrait::wall_friction, it.friction);
        set(MatterTrait::wall_drag, is_grain ? 0 : std::min((0.01 + 2 * it.viscosity * it.viscosity) * beat, 1.0));
        set(MatterTrait::calm_speed, (is_grain ? 0.003 : 0.002 / (1 + memory / 8)) * beat);
        set(MatterTrait::calm_gain, beat / (is_grain ? 40 : 180));
        set(MatterTrait::most_calm, is_grain ? asleep : calm_of_a_liquid);
    }

    bool run_round(int first, int end) {
        const int substeps = end - first;
        const double step_seconds = length_ / rate_;
        if (!pick_particles(world_, body_, to_float(step_seconds * substeps), crowd_.slots)) {
            return false;
        }
        if (crowd_.slots.empty()) {
            return true;
        }
        constexpr std::size_t columns = most_traits + Walls::columns + NeighbourLists::length + 30;
        const float spacing = body_.front().size;
        // Neighbours are listed for the middle of the round, with a margin for their moving before and after that.
        const float listing_distance = touching_distance + to_float(0.05 * length_ * (substeps - 1));
        if (!crowd_.gather(world_.target, world_.def.parallel_for, body_, listing_distance * spacing,
                           to_float(step_seconds * (substeps - 1) / 2), to_float(spacing * rate_), columns)) {
            return false;
        }
        const MatterRound round = lay_out(substeps);
        const Target target = world_.target;
        crowd_.share_out([&](std::size_t from, std::size_t to) { begin_round(target, round, from, to); });
        const double tick_seconds = step_seconds * substeps_;
        const WallTime time = {!world_.is_seeking, double{1} * first / substeps_,       double{1} * end / substeps_,
                               substeps,           tick_seconds * world_.sim.tick_rate, step_seconds * substeps};
        if (!world_.walls.find(world_.sim.colliders, crowd_, body_, time, round.reach)) {
            return false;
        }
        for (int done = 1; done <= substeps; ++done) {
            crowd_.share_out([&](std::size_t from, std::size_t to) { find_stresses(target, round, from, to); });
            crowd_.share_out(
                [&](std::size_t from, std::size_t to) { move_matter(target, round, done == substeps, from, to); });
        }
        copy_back(round, time);
        return true;
    }

    MatterRound lay_out(int substeps) const {
        MatterRound round = {crowd_, world_.walls, body_.front().size, to_float(rate_), to_float(length_), substeps};
        for (std::size_t k = 0; k < most_traits; ++k) {
            round.traits[k] = crowd_.trait(k);
        }
        round.push = {crowd_.copy_of(Column::push_x), crowd_.copy_of(Column::push_y)};
        round.strain = crowd_.copy_of(Column::strain);
        if (has_shear_) {
            round.shear = {crowd_.copy_of(Column::shear_x), crowd_.copy_of(Column::shear_y)};
            round.shears = crowd_.new_records({});
        }
        round.calm = crowd_.copy_of(Column::calm);
        round.contact = crowd_.copy_of(Column::contact);
        round.reach = crowd_.new_columns();
        round.motions = crowd_.new_records({-nowhere, -nowhere, 0, 0});
        round.pressures = crowd_.new_records({-nowhere, -nowhere, 0, 0});
        const auto two = [&] { return std::array{crowd_.new_columns(), crowd_.new_columns()}; };
        round.force = two();
        round.weights = crowd_.new_columns(NeighbourLists::length);
        if (wants_hits_) {
            // Matter that is pressed against a wall comes and goes by less than this.
            round.hits = {crowd_.new_columns(), crowd_.new_columns(), two(), two(), two(), to_float(8 / rate_)};
            std::fill_n(round.hits.what, crowd_.padded, 0.0F);
        }
        return round;
    }

    void copy_back(const MatterRound& round, const WallTime& time) const {
        const bool is_all_calm = std::all_of(round.calm, round.calm + crowd_.count,
                                             [](float calm) { return calm >= calm_of_a_liquid && calm < stirred; });
        for (const MemberRun& member : body_) {
            copy_places_back(member, round, time.start == 0, is_all_calm ? calm_of_a_liquid : asleep);
            if (member.emitter().has(Column::hit_what)) {
                copy_hits_back(member, round, (time.start + time.end) / 2);
            }
        }
        crowd_.copy_velocities_back();
        crowd_.copy_back(round.strain, Column::strain);
        crowd_.copy_back(round.contact, Column::contact);
        if (has_shear_) {
            crowd_.copy_back(round.shear[0], Column::shear_x);
            crowd_.copy_back(round.shear[1], Column::shear_y);
        }
    }

    void copy_places_back(const MemberRun& member, const MatterRound& round, bool is_first, float sleeps_from) const {
        const Columns columns = member.columns();
        float* const x = columns[Column::x];
        float* const y = columns[Column::y];
        float* const previous_x = columns[Column::previous_x];
        float* const previous_y = columns[Column::previous_y];
        float* const calm = columns[Column::calm];
        if (is_first) {
            crowd_.for_each(member, [=](std::size_t slot, std::size_t /*place*/) {
                previous_x[slot] = x[slot];
                previous_y[slot] = y[slot];
            });
        }
        crowd_.for_each(member, [=, new_x = crowd_.x, new_y = crowd_.y, new_calm = round.calm,
                                 this](std::size_t slot, std::size_t place) {
            x[slot] = new_x[place];
            y[slot] = new_y[place];
            if (new_calm[place] < sleeps_from) {
                calm[slot] = new_calm[place];
            } else if (new_calm[place] == stirred) {
                calm[slot] = 0.5F;
            } else {
                previous_x[slot] = x[slot];
                previous_y[slot] = y[slot];
                fall_asleep(member, slot, place);
            }
        });
    }

    void fall_asleep(const MemberRun& member, std::size_t slot, std::size_t place) const {
        const Columns columns = member.columns();
        crowd_.vx[place] = crowd_.vy[place] = 0;
        if (std::exchange(columns[Column::calm][slot], member.sleep_mark) < asleep) {
            const std::uint32_t key = key_of_tiles(world_.sim.colliders, member, {crowd_.x[place], crowd_.y[place]});
            std::memcpy(columns[Column::rest_key] + slot, &key, sizeof key);
        }
    }

    // A particle's first hit in a tick is the one that it tells of.
    void copy_hits_back(const MemberRun& member, const MatterRound& round, double share) const {
        const Columns columns = member.columns();
        const MatterHits& hits = round.hits;
        const double least = member.value_of(member.emitter().matter->min_hit_speed) * member.scale();
        crowd_.for_each(member, [&](std::size_t slot, std::size_t i) {
            if (hits.what[i] == 0 || columns[Column::hit_what][slot] != 0) {
                return;
            }
            const Point velocity = Point(hits.velocity[0][i], hits.velocity[1][i]) * (round.spacing * rate_);
            const Point normal = {hits.normal[0][i], hits.normal[1][i]};
            if (least > 0 && -velocity.dot(normal) < least) {
                return;
            }
            const auto set = [&](Column x, Point value) {
                columns[x][slot] = to_float(value.x);
                columns[after(x)][slot] = to_float(value.y);
            };
            const Run& run = member.run();
            columns[Column::hit_what][slot] = hits.what[i];
            std::memcpy(columns[Column::hit_cell] + slot, hits.cell + i, sizeof(float));
            columns[Column::hit_age][slot] =
                to_float(double{columns[Column::age][slot]} + run.start_fraction + share * run.ticks);
            columns[Column::hit_count][slot] += 1;
            set(Column::hit_x, {hits.place[0][i], hits.place[1][i]});
            set(Column::hit_vx, velocity);
            set(Column::hit_normal_x, normal);
        });
    }

    WorldState& world_;
    Crowd& crowd_;
    Body body_;
    bool has_shear_ = false;
    bool wants_hits_ = false;
    double rate_ = 0;   // Beats a second.
    int substeps_ = 0;  // In the tick.
    double length_ = 0; // Of each, in beats.
};

} // namespace

std::optional<std::uint64_t> step_matter(WorldState& world, Body body) {
    return MatterStep(world, body).run();
}

} // namespace motes::detail
