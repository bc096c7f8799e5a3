// A Blur of the game's own, whose picture is the size of the view.
#include "base/exact.hpp"
#include "base/list_facts.hpp"
#include "base/pass_reach.hpp"
#include "motes/effect.hpp"
#include "raster/canvas/surface.hpp"
#include "raster/post/blur_settings.hpp"
#include "raster/post/blur_state.hpp"

namespace motes {
namespace detail {
namespace {

void erase_picture(BlurState& blur) {
    for (const Cells& part : blur.shown) {
        for (std::int64_t y = part.top; y < part.bottom; ++y) {
            std::fill_n(blur.picture.pixels.data() + y * blur.picture.width + part.left, width_of(part),
                        Color{0, 0, 0, 0});
        }
    }
    blur.shown.clear();
}

bool resize(BlurState& blur, int width, int height) {
    const std::size_t pixels = static_cast<std::size_t>(width) * static_cast<std::size_t>(height);
    if (blur.picture.width == width && blur.picture.height == height) {
        return true;
    }
    if (!blur.entries.resize(blur.pass->filter() == Filter::nearest ? pixels : 0) ||
        !Array<Color>().reserve_exactly(pixels)) { // A trial for the picture, whose vector cannot report failure.
        return false;
    }
    blur.picture = {width, height, std::vector(pixels, Color{0, 0, 0, 0})};
    return true;
}

bool draw_marks_of(BlurState& blur, const DrawList& list, const TexelGrid& grid) {
    blur.sprites.forget_left_out();
    for (const Batch& batch : list.batches()) {
        if (batch.layer < blur.pass->def.min_layer || batch.layer > blur.pass->def.max_layer) {
            continue;
        }
        if (only_texture_of(batch) == nullptr) {
            blur.batches.push_back(batch);
        } else if (const std::optional<Batch> readable = blur.sprites.with_stand_in(batch, blur.once)) {
            blur.batches.push_back(*readable);
        }
    }
    const bool is_drawn = blur.workshop.marks.draw(blur.batches, grid);
    blur.batches.clear();
    return is_drawn;
}

bool run_steps(BlurState& blur, const DrawList& list) {
    blur.target = target_named(DrawListAccess::simd(list));
    blur.shift = world_shift(list, list.camera());
    const Cells seen = moved({0, 0, list.width(), list.height()}, blur.shift[0], blur.shift[1]);
    const auto margin = static_cast<std::int64_t>(std::min(reach_of(*blur.pass) * list.zoom(), 256.0F));
    const TexelGrid grid = {blur.shift, list.origin(), list.zoom(), grown(seen, margin), blur.target};
    if (!resize(blur, list.width(), list.height()) || !draw_marks_of(blur, list, grid) ||
        !blur.history.update(blur.time, grid, blur.workshop)) {
        return false;
    }
    for (const Cells& whole : blur.history.parts()) {
        const Cells part = whole.within(seen);
        if (part.empty()) {
            continue;
        }
        const Cells& shown = blur.shown.emplace_back(moved(part, -blur.shift[0], -blur.shift[1]));
        const std::int64_t first = shown.top * list.width() + shown.left;
        blur.history.show(part, blur.target, blur.picture.pixels.data() + first,
                          blur.entries.empty() ? nullptr : blur.entries.data() + first,
                          static_cast<std::size_t>(list.width()));
    }
    return true;
}

void clear(BlurState& blur) {
    blur.history.clear();
    erase_picture(blur);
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
    if (DrawListAccess::facts(list).rotation != 0) {
        return give_up(blur, Problem::unsupported,
                       "the view is rotated: use an effect's own [blur], which turns with it");
    }
    blur.time = time;
    erase_picture(blur);
    return run_steps(blur, list) || give_up(blur, Problem::out_of_memory, "memory ran out: draw a smaller view");
}

} // namespace

void BlurAccess::mend(const Blur& blur, const DrawList& list, const StandInFor& stand_in_for) {
    BlurState& state = *blur.state_;
    if (state.sprites.borrow(list.batches(), stand_in_for)) {
        update(state, list, state.time);
    }
}

} // namespace detail

Result<Blur> Blur::create(const BlurDef& def, std::span<const Color> palette) {
    if (const std::optional<Diagnostic> fault = detail::fault_in(def, palette)) {
        return *fault;
    }
    return Blur(
        std::make_unique<detail::BlurState>(detail::BlurState{std::make_shared<detail::BlurPass>(def, palette)}));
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
    return state_->pass->lead_in();
}

const Image& Blur::picture() const {
    state_->sprites.warn_of_the_rest(state_->once);
    return state_->picture;
}

Region Blur::region() const {
    detail::Cells shown;
    for (const detail::Cells& part : state_->shown) {
        shown = shown.joined(part);
    }
    return {static_cast<int>(shown.left), static_cast<int>(shown.top), static_cast<int>(shown.right - shown.left),
            static_cast<int>(shown.bottom - shown.top)};
}

const BlurDef& Blur::def() const {
    return state_->pass->def;
}

} // namespace motes
