// A Blur's steps through time.
#include "base/exact.hpp"
#include "motes/effect.hpp"
#include "raster/canvas/draw_batch.hpp"
#include "raster/post/blur_settings.hpp"
#include "raster/post/blur_state.hpp"

namespace motes {
namespace detail {
namespace {

// A time that misses a step by less than this is rounding.
constexpr double step_tolerance = 1e-3;
constexpr int largest_zoomed_radius = 255;

// Over its whole time the share that is kept comes to a sixteenth, and the steady loss takes that. The first makes an
// old picture matter ever less to one that is being fed, and the second gives flames an edge.
Fade fade_over(std::int64_t steps) {
    const double kept = power_of_two(-4.0 / static_cast<double>(steps));
    return {static_cast<std::uint16_t>(kept * 65536), static_cast<Level>(std::ceil(full_level * (1 - kept) / 15))};
}

void erase(Color* pixels, int width, Cells& area) {
    for (std::int64_t y = area.top; y < area.bottom && !area.empty(); ++y) {
        std::fill(pixels + y * width + area.left, pixels + y * width + area.right, Color{0, 0, 0, 0});
    }
    area = {};
}

bool resize(BlurState& blur, int width, int height) {
    Surface& canvas = blur.particles;
    const std::size_t pixels = static_cast<std::size_t>(width) * static_cast<std::size_t>(height);
    canvas.width = -1; // Its pixels may move before a failure, so the next update must come here whatever its size.
    if (!blur.particle_pixels.resize(4 * pixels) || !blur.heat.resize(blur.def.colors ? pixels : 0) ||
        !Array<Color>().reserve_exactly(pixels)) { // A trial for the picture, whose vector cannot report failure.
        return false;
    }
    std::fill(blur.particle_pixels.begin(), blur.particle_pixels.end(), 0);
    canvas.width = width;
    canvas.height = height;
    canvas.pixels = blur.particle_pixels.data();
    canvas.pitch = std::ptrdiff_t{4} * width;
    canvas.clip = {0, 0, width, height};
    blur.picture = {width, height, std::vector(pixels, Color{0, 0, 0, 0})};
    return true;
}

// Fading never quite wipes out the rounding that an old picture leaves in one that is still being fed. So that the
// past stops mattering altogether, there are two tracks, which are emptied in turn. The older is shown: all that it has
// forgotten would by then be under a 256th of what it was.
std::int64_t track_period(const BlurState& blur) {
    return 4 * blur.memory;
}

std::int64_t age_of_track(const BlurState& blur, std::size_t track, std::int64_t step) {
    const std::int64_t period = track_period(blur);
    return period == 0 ? 0 : ((step + static_cast<std::int64_t>(track) * period / 2) % period + period) % period;
}

bool run_step(BlurState& blur, BlurStep step, std::int64_t number, bool is_new) {
    const auto pixels_moved = [&](float speed) {
        const auto reached = [&](std::int64_t steps) {
            return std::floor(static_cast<double>(steps) * speed * blur.zoom / Blur::steps_per_second + 0.5);
        };
        return static_cast<std::int64_t>(reached(number) - reached(number - 1));
    };
    step.drift = {pixels_moved(blur.def.drift.x), pixels_moved(blur.def.drift.y)};
    for (std::size_t t = 0; t < (blur.memory > 0 ? 2U : 1U); ++t) {
        BlurTrack& track = blur.tracks[t];
        if (is_new) {
            std::swap(track.past, track.latest);
        }
        if (age_of_track(blur, t, number) == 0) {
            track.past.used = {};
        }
        if (!step_blur(step, track.past, track.latest, blur.spare)) {
            return false;
        }
    }
    return true;
}

void show(BlurState& blur, const BlurBuffer& buffer, const BlurKernels& kernels) {
    const Cells& used = buffer.used;
    const auto width = static_cast<std::size_t>(used.right - used.left);
    blur.shown = used.empty() ? Cells{} : moved(used, -blur.shift[0], -blur.shift[1]);
    for (std::int64_t y = used.top; y < used.bottom; ++y) {
        const auto first = static_cast<std::size_t>((y - blur.shift[1]) * blur.picture.width + blur.shown.left);
        const auto row = [&](int plane) { return buffer.at(plane, used.left, y); };
        Color* const pixels = &blur.picture.pixels[first];
        if (!blur.def.colors) {
            kernels.pack(pixels, row(0), row(1), row(2), row(3), width);
            continue;
        }
        std::uint8_t* const heat = &blur.heat[first];
        std::transform(row(0), row(0) + width, heat, byte_of);
        std::transform(heat, heat + width, pixels, [&](std::uint8_t level) { return blur.ramp[level].color; });
    }
}

bool run_steps(BlurState& blur, const DrawList& list, std::int64_t now) {
    Surface& canvas = blur.particles;
    if ((canvas.width != list.width() || canvas.height != list.height()) &&
        !resize(blur, list.width(), list.height())) {
        return false;
    }
    canvas.target = target_named(DrawListAccess::simd(list));
    blur.sprites.forget_left_out();
    for (const Batch& batch : list.batches(blur.def.min_layer, blur.def.max_layer)) {
        if (only_texture_of(batch) == nullptr) {
            draw_batch(canvas, batch, list.origin(), list.zoom());
        } else if (const std::optional<Batch> readable = blur.sprites.with_stand_in(batch, blur.once)) {
            draw_batch(canvas, *readable, list.origin(), list.zoom());
        }
    }
    blur.shift = world_shift(list, list.camera());
    const double growth = double{list.zoom()} / std::exchange(blur.zoom, list.zoom());
    auto* const particles = reinterpret_cast<Color*>(canvas.pixels);
    const BlurStep step = {.kernels = BlurKernels(canvas.target),
                           .planes = blur.def.colors ? 1 : 4,
                           .view = moved(canvas.clip, blur.shift[0], blur.shift[1]),
                           .particles = particles,
                           .drawn = moved(canvas.blended, blur.shift[0], blur.shift[1]),
                           .radius = std::min(static_cast<int>(std::floor(blur.def.radius * double{blur.zoom} + 0.5)),
                                              largest_zoomed_radius),
                           .fade = blur.fade};
    const std::int64_t last = std::exchange(blur.step, now).value_or(now - 1);
    bool ok = true;
    for (BlurTrack& track : blur.tracks) {
        if (growth != 1) {
            ok = ok && rescale_blur(step, growth, track.past) && rescale_blur(step, growth, track.latest);
        }
    }
    for (std::int64_t number = std::min(last + 1, now); number <= now && ok; ++number) {
        ok = run_step(blur, step, number, number > last);
    }
    erase(particles, canvas.width, canvas.blended);
    if (ok) {
        show(blur, blur.tracks[age_of_track(blur, 0, now) < track_period(blur) / 2 ? 1 : 0].latest, step.kernels);
    }
    return ok;
}

void clear(BlurState& blur) {
    blur.step.reset();
    for (BlurTrack& track : blur.tracks) {
        track.past.used = track.latest.used = {};
    }
    erase(blur.picture.pixels.data(), blur.picture.width, blur.shown);
    blur.sprites.forget_left_out();
}

// It is a warning since the caller is told too, and the Lua and JavaScript modules raise errors.
bool give_up(BlurState& blur, Problem problem, const char* reason) {
    clear(blur);
    blur.once.warn(problem, 0, [&] { return std::string("a blur shows nothing, since ") + reason; });
    return false;
}

bool update(BlurState& blur, const DrawList& list, double time) {
    static_assert(limits::canvas_side == 16384);
    if (!is_sane(time)) {
        return give_up(blur, Problem::out_of_range, "its time is not within 1e9 of 0: update it by a clock in seconds");
    }
    if (std::max(list.width(), list.height()) > limits::canvas_side) {
        return give_up(blur, Problem::too_large, "the view is more than 16384 pixels a side: draw a smaller view");
    }
    const auto due = static_cast<std::int64_t>(std::ceil(time * Blur::steps_per_second - step_tolerance));
    if (!blur.step || std::abs(due - *blur.step) > blur.memory) {
        clear(blur);
    }
    blur.time = time;
    erase(blur.picture.pixels.data(), blur.picture.width, blur.shown);
    // A small step back, as in rollback, is waited out.
    return run_steps(blur, list, std::max(due, blur.step.value_or(due))) ||
           give_up(blur, Problem::out_of_memory, "memory ran out: draw a smaller view");
}

} // namespace

void BlurAccess::mend(const Blur& blur, const DrawList& list, const StandInFor& stand_in_for) {
    BlurState& state = *blur.state_;
    if (state.sprites.borrow(list.batches(state.def.min_layer, state.def.max_layer), stand_in_for)) {
        update(state, list, state.time);
    }
}

} // namespace detail

Result<Blur> Blur::create(const BlurDef& def, std::span<const Color> palette) {
    if (const std::optional<Diagnostic> fault = detail::fault_in(def, palette)) {
        return *fault;
    }
    auto state = std::make_unique<detail::BlurState>(detail::BlurState{def, {palette.begin(), palette.end()}});
    state->memory = static_cast<std::int64_t>(double{def.fade_time} * steps_per_second + detail::step_tolerance);
    state->fade = state->memory > 0 ? detail::fade_over(state->memory) : detail::Fade{};
    state->ramp.fill({{0, 0, 0, 0}});
    for (std::size_t heat = 1; heat < state->ramp.size() && def.colors; ++heat) {
        state->ramp[heat] = detail::color_at(*def.colors, palette, static_cast<double>(heat) / 255);
    }
    return Blur(std::move(state));
}

std::optional<Blur> Blur::for_effect(const Effect& effect, int layer) {
    std::optional<BlurDef> def = effect.def().blur;
    if (!def) {
        return std::nullopt;
    }
    for (int* const end : {&def->min_layer, &def->max_layer}) {
        *end = static_cast<int>(std::clamp<std::int64_t>(std::int64_t{*end} + layer, INT32_MIN, INT32_MAX));
    }
    return create(*def, effect.def().palette).value(); // Compiling has checked it.
}

Blur::Blur(std::unique_ptr<detail::BlurState> state) : state_(std::move(state)) {}
Blur::Blur(Blur&&) noexcept = default;
Blur& Blur::operator=(Blur&&) noexcept = default;
Blur::~Blur() = default;

bool Blur::update(const DrawList& list) {
    return update(list, list.time());
}

bool Blur::update(const DrawList& list, double time) {
    return detail::update(*state_, list, time);
}

void Blur::clear() {
    detail::clear(*state_);
}

void Blur::set_log(std::function<void(const Diagnostic&)> log) {
    state_->once.log = std::move(log);
}

double Blur::lead_in() const {
    return static_cast<double>(detail::track_period(*state_)) / steps_per_second;
}

const Image& Blur::picture() const {
    state_->sprites.warn_of_the_rest(state_->once);
    return state_->picture;
}

Region Blur::region() const {
    const detail::Cells& shown = state_->shown;
    return {static_cast<int>(shown.left), static_cast<int>(shown.top), static_cast<int>(shown.right - shown.left),
            static_cast<int>(shown.bottom - shown.top)};
}

const BlurDef& Blur::def() const {
    return state_->def;
}

} // namespace motes
