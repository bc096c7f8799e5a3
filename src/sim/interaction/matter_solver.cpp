#include "sim/interaction/matter_solver.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/interaction/matter_solver.cpp"
#include <hwy/foreach_target.h>

#include "sim/interaction/matter_walls-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {
namespace {

// A neighbour weighs (1 - distance / touching_distance) squared. At rest there are six, and a wall counts for two. The
// sum is taken as a little less, since matter is squeezed by its own weight.
constexpr float resting_weight = (1 - 1 / touching_distance) * (1 - 1 / touching_distance);
constexpr float wall_weight = 2 * resting_weight;
constexpr float rest_density = 0.95F * 6 * resting_weight;

// These are as high as they can be with a crushed body still stable. Sound then travels about a spacing in a beat.
constexpr float bulk_modulus = 0.6F;
constexpr float bulk_damping = 0.15F;
constexpr float shear_modulus = 0.18F;
constexpr float most_strain = 0.5F;

// Strain follows the neighbours' velocities at once, but their density only at this rate. So particles that are born on
// top of each other, or were missing from a list, part gently.
constexpr float strain_rate = 0.05F;

// Pressure alone would let particles pair up, and cohesion would pull them together. So each has a soft core.
constexpr float core_distance = 0.9F;
constexpr float core_softness = 0.1F;
constexpr float core_force = 0.015F;
constexpr float core_damping = 0.1F;

// Past this density, those forces are shared out to keep them stable. Below it, they keep momentum exactly.
constexpr float crowded = 1.15F;

// Past this strain, a particle gives up its weight. So however deep a pool is, its bottom is not crushed.
constexpr float bearable_strain = 0.2F;

// The most speed that a particle can gain in a round from its neighbours, and the most that it can have.
constexpr float speed_to_gain = 0.4F;
constexpr float fastest_matter = 6;
// How near a wall can be felt, and how far walls can nudge a particle in a round.
constexpr float reach_margin = 1.1F + 4 * longest_nudge;

HWY_INLINE PairColumn columns_of(const std::array<float*, 2>& both) {
    return {both[0], both[1]};
}

HWY_INLINE V cubed(V value) {
    return value * value * value;
}

// What a particle learns from its neighbours.
struct Surroundings {
    V density;
    V expansion;
    V load;        // On its core.
    Pair force;    // From its core, and from blending.
    Pair slip;     // Its velocity past them.
    Pair shearing; // Along the axes, and along the diagonals.
    Pair outwards; // Nothing, except at a surface.
};

// A root takes so long that one loop with all the work in it would leave the processor waiting. So there are two.
template <bool has_shear>
HWY_INLINE Surroundings survey(const MatterRound& round, std::size_t i, const Pair& at, const Pair& velocity) {
    const Record* const motions = round.motions;
    const std::uint32_t* const list = round.crowd.neighbours.of(i);
    const std::size_t count = most_neighbours(round.crowd.neighbours, i);
    alignas(sizeof(V)) std::array<std::array<float, 6 * lane_count>, NeighbourLists::length> sightings;
    const V per_touching = splat(1 / (touching_distance * round.spacing));
    float* const weights = round.weights + i * NeighbourLists::length;
    HWY_UNROLL(1)
    for (std::size_t k = 0; k < count; ++k) {
        const Records other = load_neighbours(motions, list + k);
        const Pair away = at - other.first;
        const V square = away.dot(away) + splat(negligible);
        const Pair slip = velocity - other.second;
        float* const to = sightings[k].data();
        PairColumn{to, to + lane_count}.set(0, away);
        PairColumn{to, to + lane_count}.set(2 * lane_count, slip);
        const V distance = sqrt(square);
        const V inverse = distance * (splat(1) / square);
        const V weight = max(inverse - per_touching, splat(0));
        store(weights + k * lane_count, weight);
        PairColumn{to, to + lane_count}.set(4 * lane_count, {weight * distance, inverse});
    }
    const V blending = trait_of(round, MatterTrait::blending, i);
    Surroundings sum = {splat(0), splat(0), splat(0), each({}), each({}), each({}), each({})};
    HWY_UNROLL(1)
    for (std::size_t k = 0; k < count; ++k) {
        const PairColumn seen = {sightings[k].data(), sightings[k].data() + lane_count};
        const Pair slip = seen[2 * lane_count];
        const auto [closeness, inverse] = seen[4 * lane_count];
        const Pair normal = seen[0] * inverse;
        const V parting = slip.dot(normal);

        constexpr float slope = touching_distance / core_softness;
        const V in_core = clamp(closeness * splat(slope) - splat(slope - core_distance / core_softness), 0, 1);
        const V load_on_core = in_core * max(splat(core_force) - parting * splat(core_damping), splat(0));
        sum.density = sum.density + closeness * closeness;
        sum.expansion = sum.expansion + closeness * parting;
        sum.force = sum.force + (normal * load_on_core - slip * (closeness * blending));
        if constexpr (has_shear) {
            const Pair weighted_slip = slip * closeness;
            sum.slip = sum.slip + weighted_slip;
            sum.load = sum.load + load_on_core;
            sum.outwards = sum.outwards + normal * closeness;
            sum.shearing = sum.shearing + Pair{weighted_slip.x * normal.x - weighted_slip.y * normal.y,
                                               weighted_slip.x * normal.y + weighted_slip.y * normal.x};
        }
    }
    return sum;
}

template <bool has_shear>
HWY_INLINE void find_stress(const MatterRound& round, std::size_t i) {
    const auto trait = [&](MatterTrait which) MOTES_INLINE_LAMBDA { return trait_of(round, which, i); };
    const Pair at = PairColumn{round.crowd.x, round.crowd.y}[i];
    const Surroundings near = survey<has_shear>(round, i, at, PairColumn{round.crowd.vx, round.crowd.vy}[i]);
    const V length = splat(round.length);
    const V calm = load(round.calm + i);
    const Mask sleeps = calm >= splat(asleep);

    // Not all of a sleeper's neighbours need have been gathered, so its density may be too low.
    const V touch = load(round.contact + i);
    const V density = (near.density + touch * splat(wall_weight)) * splat(1 / rest_density);
    const V squeezing = near.expansion * splat(-2 / (touching_distance * rest_density));
    const V squeezed = load(round.strain + i) + squeezing * length;
    const V relaxed = lerp(min(squeezed, density - splat(1)), density - splat(1), length * splat(strain_rate));
    const V strain = zero_if_negligible(clamp(select(sleeps, squeezed, relaxed), -1, most_strain));
    store(round.strain + i, strain);

    // More neighbours would make it stiffer than a substep can bear. Pressure must last, so the rest gives way sooner.
    const V share = splat(1) / max(max(density, strain + splat(1)), splat(1));
    const V wanted = strain * share * splat(bulk_modulus) + squeezing * cubed(share) * splat(bulk_damping);
    V pressure = zero_if_negligible(max(wanted, splat(0) - trait(MatterTrait::cohesion)));
    const Pair force = near.force * cubed(min(share * splat(crowded), splat(1)));
    columns_of(round.force).set(i, force);

    if constexpr (has_shear) {
        Pair shear = (columns_of(round.shear)[i] -
                      near.shearing * (cubed(share) * share * share * length * splat(shear_modulus))) *
                     trait(MatterTrait::shear_kept);
        const V borne = max(pressure, splat(0)) + near.load * splat(0.375F);
        shear =
            snapped(no_longer_than(shear, borne * trait(MatterTrait::shear_slope) + trait(MatterTrait::shear_base)));
        columns_of(round.shear).set(i, shear);

        // Surface tension pulls along the surface alone. That is half a pull every way, and half a shear.
        const Pair& out = near.outwards;
        const V edge = out.length();
        const V tension = clamp(edge * splat(2) - splat(0.4F), 0, 1) * trait(MatterTrait::tension);
        const Pair along =
            Pair{out.x * out.x - out.y * out.y, out.x * out.y * splat(2)} * divide_or_zero(tension, edge * edge);
        pressure = pressure - tension;
        store_records(round.shears + i, shear + along, each({}));
        const V stir = trait(MatterTrait::calm_speed) * splat(0.4F);
        store(round.calm + i, select(hn::And(sleeps, near.slip.dot(near.slip) > stir * stir), splat(stirred), calm));
    }
    store_records(round.pressures + i, at, {pressure, near.density});
}

template <bool has_shear>
HWY_INLINE Pair force_of_stresses(const MatterRound& round, std::size_t i, const Pair& at, V pressure) {
    const float* const weights = round.weights + i * NeighbourLists::length;
    const Record* const pressures = round.pressures;
    const std::uint32_t* const list = round.crowd.neighbours.of(i);
    const std::size_t count = most_neighbours(round.crowd.neighbours, i);
    const Pair own_shear = has_shear ? load_records(round.shears + i).first : each({});
    Pair force = columns_of(round.force)[i];
    HWY_UNROLL(1)
    for (std::size_t k = 0; k < count; ++k) {
        const Records other = load_neighbours(pressures, list + k);
        const Pair away = at - other.first;
        Pair stress = away * (pressure + other.second.x);
        if constexpr (has_shear) {
            const Pair shear = own_shear + load_neighbours(round.shears, list + k).first;
            stress = stress + Pair{shear.dot(away), shear.y * away.x - shear.x * away.y};
        }
        force = force + stress * load(weights + k * lane_count);
    }
    return force;
}

// Where the push is weak, a particle could be slow for a while and yet be falling.
HWY_INLINE V calm_after(const MatterRound& round, std::size_t i, const Pair& velocity, Mask touches) {
    const V gain = trait_of(round, MatterTrait::calm_gain, i);
    const V usual = trait_of(round, MatterTrait::calm_speed, i);
    if (hn::AllFalse(floats, velocity.dot(velocity) < usual * usual)) {
        return splat(0);
    }
    const V falling = columns_of(round.push)[i].length() / gain * splat(0.25F);
    const V slow = min(usual, falling + splat(1e-5F));
    const V calm = load(round.calm + i) + gain * splat(round.length * static_cast<float>(round.substeps));
    return hn::IfThenElseZero(hn::And(touches, velocity.dot(velocity) < slow * slow),
                              min(calm, trait_of(round, MatterTrait::most_calm, i)));
}

template <bool has_shear>
HWY_INLINE void move_vector(const MatterRound& round, std::span<const Wall> walls, bool is_last, std::size_t i) {
    const V calm = load(round.calm + i);
    const Mask sleeps = calm >= splat(asleep);
    if (has_shear && hn::AllTrue(floats, sleeps)) {
        return;
    }
    const PairColumn places = {round.crowd.x, round.crowd.y};
    const PairColumn velocities = {round.crowd.vx, round.crowd.vy};
    const Pair at = places[i];
    const auto [pressure, density] = load_records(round.pressures + i).second;
    Pair force = force_of_stresses<has_shear>(round, i, at, pressure);
    if (is_last) {
        force = force + stray(i, at) * (clamp(pressure, 0, 0.002F) * splat(0.04F));
    }
    const V strain = load(round.strain + i);
    const V borne = clamp((splat(most_strain) - strain) * splat(1 / (most_strain - bearable_strain)), 0, 1);
    const Pair acceleration =
        force * trait_of(round, MatterTrait::lightness, i) + columns_of(round.push)[i] * (borne * borne);
    const V limit = (load(round.reach + i) * splat(1 / round.spacing) - splat(reach_margin)) *
                    splat(1 / (round.length * static_cast<float>(round.substeps)));

    WallSweep sweep(round, i, at, no_longer_than(velocities[i] + acceleration * splat(round.length), limit));
    if (!walls.empty()) {
        sweep.run(walls, limit, pressure);
    }
    const Pair place = choose(sleeps, at, at + sweep.way);
    const Pair velocity = choose(sleeps, each({}), snapped(sweep.velocity));
    places.set(i, place);
    velocities.set(i, velocity);
    const V contact = max(sweep.touch, hn::IfThenElseZero(density > splat(0), splat(1e-6F)));
    const V old_contact = load(round.contact + i);
    store(round.contact + i, select(sleeps, old_contact, contact));
    store(round.strain + i,
          strain + hn::IfThenZeroElse(sleeps, (contact - old_contact) * splat(wall_weight / rest_density)));
    if (is_last) {
        store(round.calm + i, select(sleeps, calm, calm_after(round, i, velocity, contact > splat(0))));
    } else {
        store_records(round.motions + i, place, velocity);
    }
}

} // namespace

void begin_round_kernel(const MatterRound& round, std::size_t first, std::size_t end) {
    const float beats = round.length * static_cast<float>(round.substeps);
    const float per_unit = 1 / (round.spacing * round.rate * round.rate);
    const PairColumn velocities = {round.crowd.vx, round.crowd.vy};
    for (std::size_t i = first; i < end; i += lane_count) {
        const auto tamed = [](V value) MOTES_INLINE_LAMBDA {
            return hn::IfThenElseZero(abs(value) >= splat(negligible), clamp(value, -fastest_matter, fastest_matter));
        };
        const Pair given = columns_of(round.push)[i] * splat(per_unit);
        const Pair push = {tamed(given.x), tamed(given.y)};
        columns_of(round.push).set(i, push);
        const V calm = min(load(round.calm + i), trait_of(round, MatterTrait::most_calm, i));
        store(round.calm + i, calm);
        const Pair velocity =
            choose(calm >= splat(asleep), each({}), no_longer_than(velocities[i], splat(fastest_matter)));
        velocities.set(i, velocity);
        const V limit =
            min(velocity.length() + push.length() * splat(beats) + splat(speed_to_gain), splat(fastest_matter));
        store(round.reach + i, (limit * splat(beats) + splat(reach_margin)) * splat(round.spacing));
        store_records(round.motions + i, PairColumn{round.crowd.x, round.crowd.y}[i], velocity);
    }
}

void find_stresses_kernel(const MatterRound& round, std::size_t first, std::size_t end) {
    for (std::size_t i = first; i < end; i += lane_count) {
        round.shear[0] != nullptr ? find_stress<true>(round, i) : find_stress<false>(round, i);
    }
}

void move_matter_kernel(const MatterRound& round, bool is_last, std::size_t first, std::size_t end) {
    for (std::size_t group = first; group < end; group += max_lanes) {
        const std::span<Wall> walls = round.walls.of_group(group);
        for (Wall& wall : walls) {
            wall.begin_substep();
        }
        for (std::size_t i = group; i < group + max_lanes; i += lane_count) {
            round.shear[0] != nullptr ? move_vector<true>(round, walls, is_last, i)
                                      : move_vector<false>(round, walls, is_last, i);
        }
    }
}

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace motes::detail {

void begin_round(Target target, const MatterRound& round, std::size_t first, std::size_t end) {
    MOTES_FOR_TARGET(begin_round_kernel, target)(round, first, end);
}

void find_stresses(Target target, const MatterRound& round, std::size_t first, std::size_t end) {
    MOTES_FOR_TARGET(find_stresses_kernel, target)(round, first, end);
}

void move_matter(Target target, const MatterRound& round, bool is_last, std::size_t first, std::size_t end) {
    MOTES_FOR_TARGET(move_matter_kernel, target)(round, is_last, first, end);
}

} // namespace motes::detail
#endif
