#include "effect/sprites/flipbook.hpp"

#include "effect/sprites/soft_shapes.hpp"
#include "effect/sprites/soft_sheet.hpp"

#include <algorithm>

namespace motes::detail {
namespace {

void measure_frames(Flipbook& book, std::span<const Cutout> frames) {
    book.frame_count = frames.size();
    for (const Cutout& frame : frames) {
        book.box = {std::max(book.box.x, static_cast<float>(frame.region.width)),
                    std::max(book.box.y, static_cast<float>(frame.region.height))};
    }
    const auto differs = [&](const Cutout& frame) {
        return frame.region.width != frames[0].region.width || frame.region.height != frames[0].region.height;
    };
    if (std::any_of(frames.begin(), frames.end(), differs)) {
        for (const Cutout& frame : frames) {
            book.widths.push_back(static_cast<float>(frame.region.width) / book.box.x);
            book.heights.push_back(static_cast<float>(frame.region.height) / book.box.y);
            book.proportions.push_back(static_cast<float>(frame.region.height) /
                                       static_cast<float>(frame.region.width));
        }
    }
}

// Only soft shapes are premultiplied as they come, so no other sprite has their sheet painted.
std::optional<std::size_t> painting_in(const Cutout& frame) {
    return frame.is_premultiplied ? soft_sheet().painting_in(frame) : std::nullopt;
}

bool use_soft_sheet(Flipbook& book, std::span<const Cutout> frames, const Showing& showing) {
    const auto is_soft = [](const Cutout& frame) { return painting_in(frame).has_value(); };
    if (book.filter != Filter::linear || !showing.treatment.is_plain() ||
        !std::all_of(frames.begin(), frames.end(), is_soft)) {
        return false;
    }
    for (const Cutout& frame : frames) {
        book.places.push_back(static_cast<float>(painting_in(frame).value_or(0)));
    }
    // It has an owner of its own, by which a renderer can tell when its effect is gone.
    book.sprite = {std::make_shared<bool>(), &soft_sheet().sprite};
    book.levels = soft_sheet().levels;
    return true;
}

std::uint64_t pixels_in(std::span<const Cutout> frames) {
    std::uint64_t pixels = 0;
    for (const Cutout& frame : frames) {
        pixels += std::uint64_t{1} * frame.region.width * frame.region.height;
    }
    return pixels;
}

std::optional<Diagnostic> treat(Flipbook& book, std::vector<Cutout>& frames, const Showing& showing,
                                std::span<const Color> palette, std::size_t budget, Darkroom& darkroom) {
    if (std::any_of(frames.begin(), frames.end(), [](const Cutout& frame) { return frame.image == nullptr; })) {
        return Diagnostic{Problem::bad_image, "a material needs the pixels of its sprite, which has only a texture; "
                                              "give it as an image too"};
    }
    std::vector<Cutout> paintings(paintings_of("").first);
    for (Cutout& frame : frames) {
        if (const std::optional<std::size_t> painting = painting_in(frame); painting && book.filter == Filter::linear) {
            Cutout& made = paintings[*painting];
            frame = made = made.image != nullptr ? made : darkroom.keep(paint_soft_shape(*painting, showing.soft_side));
        }
    }
    book.stages = plan_stages(showing.treatment, frames.size(), pixels_in(frames));
    const Stages::Axis& last = book.stages.brightnesses;
    if ((std::uint64_t{last.stride} * last.count + book.stages.to_edge) / frames.size() * pixels_in(frames) > budget) {
        return Diagnostic{Problem::too_large,
                          too_many_pixels().message + ", with the stages of a dissolve or a color_map"};
    }
    std::vector<std::uint32_t> clips(frames.size());
    for (std::size_t clip = 0; clip < book.clip_starts.size(); ++clip) {
        const auto start = static_cast<std::ptrdiff_t>(book.clip_starts[clip]);
        const auto length = static_cast<std::ptrdiff_t>(book.clip_lengths[clip]);
        std::fill_n(clips.begin() + start, std::min(length, std::ssize(clips) - start), clip);
    }
    frames = paint_stages(frames, clips, showing.treatment, book.stages, book.filter, palette, darkroom);
    return std::nullopt;
}

} // namespace

std::optional<Diagnostic> bind_frames(Flipbook& book, std::vector<Cutout> frames, const Showing& showing,
                                      std::span<const Color> palette, std::size_t& budget) {
    measure_frames(book, frames);
    if (use_soft_sheet(book, frames, showing)) {
        return std::nullopt;
    }
    Darkroom darkroom;
    if (!showing.treatment.is_plain()) {
        frames.resize(showing.is_ribbon ? 1 : frames.size());
        book.clip_starts.resize(showing.is_ribbon ? 1 : book.clip_starts.size());
        if (std::optional<Diagnostic> error = treat(book, frames, showing, palette, budget, darkroom)) {
            return error;
        }
    }
    const auto all = [&](const auto& test) { return std::all_of(frames.begin(), frames.end(), test); };
    const bool has_images = all([](const Cutout& frame) { return frame.image != nullptr; });
    for (Cutout& frame : frames) {
        // Light cannot be added through straight alpha.
        const bool will_not_do = showing.adds_light && frame.texture != nullptr && !frame.texture->premultiplied;
        frame.texture = will_not_do && has_images ? nullptr : frame.texture;
    }
    const bool is_in_a_texture =
        all([&](const Cutout& frame) { return frame.texture != nullptr && *frame.texture == *frames[0].texture; });
    // A sheet that could not be held with its levels does without.
    const bool has_levels =
        book.filter == Filter::linear && has_images && (is_in_a_texture ? 4 : 2) * pixels_in(frames) < budget;
    const auto add_own_levels = [&] {
        frames.resize(showing.is_ribbon ? 1 : frames.size());
        book.levels = add_levels(frames, darkroom, showing.is_ribbon);
    };
    if (has_levels && !is_in_a_texture) {
        add_own_levels();
    }
    Result<Sprite> sprite = make_atlas(frames, budget);
    if (!sprite) {
        return sprite.diagnostics()[0];
    }
    book.sprite = std::make_shared<Sprite>(std::move(sprite).value());
    if (has_levels && is_in_a_texture) {
        add_own_levels();
        Result<Sprite> reduced = make_atlas(frames, budget);
        book.reduced = reduced ? std::make_shared<Sprite>(std::move(reduced).value()) : nullptr;
        book.levels = book.reduced ? book.levels : std::nullopt;
    }
    return std::nullopt;
}

} // namespace motes::detail
