#include "draw/measured_ranges.hpp"

namespace motes::detail {
namespace {

class RangeMeter {
public:
    RangeMeter(const Scene& scene, std::size_t instance)
        : run_(scene.pool().runs[instance]), columns_(scene.pool().columns_at(run_.first)),
          age_offset_(scene.age_offset(run_)), tick_rate_(scene.world.sim.tick_rate) {
        const Emitter& emitter = scene.emitter();
        const double scale = (emitter.rotates_with_instance ? 1 : scene.effect.instances[instance].scale) *
                             evaluate_once(emitter.scale, scene.effect.params_of(instance));
        per_pixel_ = scale > negligible ? 1 / scale : 0;
    }

    void measure_leaves_of(const Formula& formula) {
        if (formula.kind == Formula::Kind::input) {
            measure(static_cast<FormulaInput>(formula.which));
        } else if (formula.kind != Formula::Kind::variable) {
            for (const Formula& operand : formula.operands) {
                measure_leaves_of(operand);
            }
        } else if (columns_[variable_column(formula.which)] != nullptr && !known.knows(formula.which)) {
            known.set_variable(formula.which, range_in(variable_column(formula.which)));
        }
    }

    Known<Interval> known = widest_ranges();

private:
    Interval range_in(Column column, double factor = 1) const {
        const float* const cells = columns_[column];
        const float* const ages = columns_[Column::age];
        const float* const lives = columns_[Column::life];
        float low = HUGE_VALF;
        float high = -HUGE_VALF;
        for (std::size_t i = 0; cells != nullptr && i < run_.used; ++i) {
            const bool is_shown = ages[i] + age_offset_ < lives[i];
            low = is_shown ? std::min(low, cells[i]) : low;
            high = is_shown ? std::max(high, cells[i]) : high;
        }
        return low <= high ? Interval{low * factor, high * factor} : Interval();
    }

    void measure(FormulaInput input) {
        const unsigned bit = 1U << static_cast<unsigned>(input);
        if ((std::exchange(measured_, measured_ | bit) & bit) != 0) {
            return;
        }
        switch (input) {
        case FormulaInput::age: known[input].high = range_in(Column::life, 1 / tick_rate_).high; break;
        case FormulaInput::life: known[input] = range_in(Column::life, 1 / tick_rate_); break;
        case FormulaInput::vx: known[input] = range_in(Column::vx, per_pixel_); break;
        case FormulaInput::vy: known[input] = range_in(Column::vy, per_pixel_); break;
        case FormulaInput::index: known[input] = range_in(Column::index); break;
        case FormulaInput::count: known[input] = range_in(Column::count); break;
        case FormulaInput::speed: {
            const auto fastest = [&](Column column) {
                const Interval range = range_in(column, per_pixel_);
                return std::max(-range.low, range.high);
            };
            known[input].high = Point(fastest(Column::vx), fastest(Column::vy)).length();
            break;
        }
        default: break;
        }
    }

    const Run& run_;
    Columns columns_;
    float age_offset_;
    double tick_rate_;
    double per_pixel_ = 0;
    unsigned measured_ = 0;
};

} // namespace

Known<Interval> measured_ranges(const Scene& scene, std::size_t instance) {
    const Emitter& emitter = scene.emitter();
    RangeMeter meter(scene, instance);
    for (const Formula* const formula : {&emitter.size, &emitter.height, &emitter.size_scale.x, &emitter.size_scale.y,
                                         &emitter.pivot.x, &emitter.pivot.y, &emitter.stretch, &emitter.streak}) {
        meter.measure_leaves_of(*formula);
    }
    if (emitter.beam) {
        meter.measure_leaves_of(emitter.beam->across);
    }
    const double time = scene.world.sim.time_of(scene.effect, scene.emitter_index, instance);
    const double margin = (scene.pool().runs[instance].ticks + 1) / scene.world.sim.tick_rate + std::abs(time) * 1e-6;
    meter.known[FormulaInput::time] = {time - margin, time + margin};
    return meter.known;
}

Bounds beam_box(const Scene& scene, std::size_t instance, const Known<Interval>& known) {
    const Emitter& emitter = scene.emitter();
    const InstanceState& state = scene.effect.instances[instance];
    const double* const params = scene.effect.params_of(instance);
    assert(emitter.beam);
    const Beam& beam = *emitter.beam;
    const double scale = emitter.rotates_with_instance ? 1 : state.scale;
    const double reach = greatest(beam.across, params, &known) * evaluate_once(emitter.scale, params) * scale;
    const double place = (greatest(emitter.place.x, params) + greatest(emitter.place.y, params)) * scale;
    const auto along = [&](Formula FormulaXY::*axis, float Vec2::*part) {
        const auto about = [&](const Pose& pose) {
            const double home = emitter.follows_instance ? 0 : pose.position.*part;
            return Interval{home - place, home + place};
        };
        const Interval from = beam.from ? range_of((*beam.from).*axis, params, &known)
                                        : about(state.latest).joined(about(state.tick_start));
        const Interval ends = from.joined(range_of(beam.to.*axis, params, &known));
        return std::pair(to_float(ends.low - reach), to_float(ends.high + reach));
    };
    const auto [left, right] = along(&FormulaXY::x, &Vec2::x);
    const auto [top, bottom] = along(&FormulaXY::y, &Vec2::y);
    return {{left, top}, {right, bottom}};
}

} // namespace motes::detail
