#include "scene.hpp"

#include "framing.hpp"

#include <fmt/format.h>

#include <cmath>

namespace motes::cli {
namespace {

constexpr double tick_tolerance = 1e-6;

Color resolve(const Swatch& swatch, const EffectDef& effect, const std::vector<Param>& overrides) {
    Color color = swatch.index ? effect.palette[static_cast<std::size_t>(*swatch.index)] : swatch.color;
    for (const std::vector<Param>* params : {&effect.params, &overrides}) {
        for (const Param& param : *params) {
            if (const auto* value = std::get_if<Color>(&param.value); value != nullptr && param.name == swatch.param) {
                color = *value;
            }
        }
    }
    for (std::uint8_t* channel : {&color.r, &color.g, &color.b}) {
        const double end = swatch.shade > 0 ? 255 : 0;
        *channel = static_cast<std::uint8_t>(std::lround(std::lerp(*channel, end, std::abs(swatch.shade))));
    }
    return color;
}

// Such a file gets the importer's reason for refusing it, rather than errors in TOML.
bool has_foreign_name(const std::string& path) {
    const std::array endings = {".plist", ".pex", ".p", ".party", ".json", ".tscn", ".tres"};
    return std::any_of(endings.begin(), endings.end(), [&](const char* it) { return lower_case(path).ends_with(it); });
}

} // namespace

bool names_a_builtin(const std::string& name) {
    std::error_code ignored;
    return name.find_first_of("./\\") == std::string::npos &&
           !std::filesystem::is_regular_file(utf8_path(name), ignored);
}

Result<ImportedEffect> import_framed(const std::string& path, const ImportOptions& options) {
    Result<ImportedEffect> imported = import_effect(path, options);
    if (!imported) {
        return imported;
    }
    const Result<Effect> effect = compile(imported.value().def, {.images = imported.value().images});
    if (!effect) {
        return load_foreign_effect(path, options).diagnostics();
    }
    imported.value().def.preview = frame_effect(effect.value());
    return imported;
}

Result<Effect> load_file(const std::string& path, const FileReader& reader, const SceneFlags& flags, bool framed) {
    const Result<std::string> text = reader(path);
    // Read once only: it may be a pipe.
    const FileReader rereader = [&](const std::string& name) { return name == path ? text : reader(name); };
    if (!text || !(is_foreign_file(text.value()) || has_foreign_name(path))) {
        // Custom motions are the game's own code, so they are left out with a warning.
        return load_effect(path, {.resources = {.motions_optional = true}, .reader = rereader});
    }
    ImportOptions options = flags.import_options;
    options.reader = rereader;
    if (!framed) {
        return load_foreign_effect(path, options);
    }
    const Result<ImportedEffect> imported = import_framed(path, options);
    if (!imported) {
        return imported.diagnostics();
    }
    return {compile(imported.value().def, {.images = imported.value().images}).value(), imported.diagnostics()};
}

Result<Effect> find_effect(const std::string& name, const SceneFlags& flags, bool framed, const FileReader& reader) {
    return names_a_builtin(name) ? load_builtin_effect(name) : load_file(name, reader, flags, framed);
}

Effect open_effect(const std::string& name, const SceneFlags& flags, bool framed, const FileReader& reader) {
    const Result<Effect> effect = find_effect(name, flags, framed, reader);
    if (effect) {
        fmt::print(stderr, "{}", to_string(effect.diagnostics()));
    }
    return value_or_throw(effect);
}

void open_palette(const std::string& name, SceneFlags& flags) {
    if (names_a_builtin(name)) {
        const std::span<const Color> colors = named_palette(name);
        if (colors.empty()) {
            throw BadUsage(
                fmt::format("expected a file or one of {}, not \"{}\"", fmt::join(palette_names(), ", "), name));
        }
        flags.palette.assign(colors.begin(), colors.end());
        return;
    }
    flags.palette = value_or_throw(read_palette(value_or_throw(read_file(name)), name));
    flags.palette_file = name;
}

Staging::Staging(const EffectDef& effect, const SceneFlags& flags)
    : preview(flags.size ? PreviewDef{.size = *flags.size} : effect.preview),
      background(flags.background.value_or(resolve(preview.background, effect, flags.params))), palette(flags.palette),
      dither(!flags.no_dither), threads(flags.threads) {
    std::erase_if(palette, [](Color color) { return color.a != 255; });
    if (effect.blur && !flags.no_blur) {
        blur = value_or_throw(Blur::create(*effect.blur, effect.palette));
    }
    preview.scale = flags.scale.value_or(preview.scale);
    preview.camera = flags.camera.value_or(preview.camera);
    preview.pan = flags.pan.value_or(preview.pan);
    preview.move = flags.move.value_or(preview.move);
}

Canvas Staging::make_canvas(int width, int height) const {
    const PixelFormat format = palette.empty() ? PixelFormat::rgba8 : PixelFormat::indexed8;
    return value_or_throw(Canvas::create({.width = width,
                                          .height = height,
                                          .format = format,
                                          .palette = palette,
                                          .dither = dither,
                                          .parallel_for = threads}));
}

void Staging::feed_blur(const DrawList& list, double time) {
    if (blur && !blur->update(list, time)) {
        throw BadInput("there is not enough memory for the blur");
    }
}

void Staging::lead_up_to(double time, const std::function<const DrawList&(double)>& draw_at) {
    if (!blur) {
        return;
    }
    const double last = std::ceil(time * Blur::steps_per_second - tick_tolerance);
    double next = std::max(0.0, last - std::round(blur->lead_in() * Blur::steps_per_second));
    for (; next < last; ++next) {
        feed_blur(draw_at(next / Blur::steps_per_second), next / Blur::steps_per_second);
    }
}

Image Staging::paint(Canvas& canvas, const DrawList& list, double time) {
    canvas.clear(background);
    feed_blur(list, time);
    if (blur) {
        canvas.draw(list, *blur);
    } else {
        canvas.draw(list);
    }
    return canvas.to_image();
}

WorldDef world_def(const SceneFlags& flags, Diagnostics& refusals) {
    return {.tick_rate = flags.tick_rate,
            .seed = flags.seed,
            .simd = flags.simd,
            .parallel_for = flags.threads,
            .log = [&](const Diagnostic& refusal) {
                if (refusal.severity == Severity::warning) {
                    fmt::print(stderr, "motes: warning: {}\n", refusal.message);
                    return;
                }
                refusals.push_back(refusal);
                refusals.back().file = "motes";
            }};
}

Vec2 moved(Vec2 start, Vec2 velocity, double time) {
    return {static_cast<float>(start.x + velocity.x * time), static_cast<float>(start.y + velocity.y * time)};
}

PlayOptions play_options(const SceneFlags& flags) {
    return {.position = flags.at, .scale = flags.effect_scale, .params = flags.params, .own_floor = !flags.no_floor};
}

Scene::Scene(const Effect& effect, const SceneFlags& flags)
    : start_(flags.at), velocity_(flags.move.value_or(Vec2{})), tick_rate_(flags.tick_rate),
      fps_(flags.fps.value_or(flags.tick_rate)), will_seek_(flags.seek) {
    WorldDef def = world_def(flags, refusals_);
    def.max_catch_up = 1 / fps_ + 1;
    world_ = World(def);
    world_.set_wind(flags.wind);
    instance_ = world_.play(effect, play_options(flags));
    throw_refusals();
}

void Scene::run_to(double time) {
    const double end = std::round(time * tick_rate_) / tick_rate_;
    if (std::exchange(will_seek_, false)) {
        world_.teleport(instance_, moved(start_, velocity_, end));
        world_.seek(instance_, end);
        now_ = end;
        frames_ = std::floor(end * fps_ + tick_tolerance);
    }
    while ((frames_ + 1) / fps_ < end + tick_tolerance / tick_rate_) {
        advance_to(std::min(++frames_ / fps_, end));
    }
    advance_to(end);
}

void Scene::advance_to(double time) {
    world_.move(instance_, moved(start_, velocity_, time));
    world_.advance(time - now_);
    now_ = time;
    throw_refusals();
    const WorldStats stats = world_.stats();
    if (const std::size_t budget = WorldDef().max_particles;
        stats.particles == budget && !std::exchange(is_full_, true)) {
        fmt::print(stderr, "motes: warning: {} particles are alive, and births past that are dropped\n", budget);
    }
}

void Scene::throw_refusals() const {
    if (!refusals_.empty()) {
        throw BadInput(refusals_);
    }
}

} // namespace motes::cli
