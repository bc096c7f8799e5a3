#include "import/godot/look.hpp"

#include "import/godot/color_spaces.hpp"
#include "import/godot/formulas.hpp"

#include <fmt/format.h>

#include <cmath>

namespace motes::importing {
namespace {

Rgba product(Rgba a, const Rgba& b) {
    std::transform(a.begin(), a.end(), b.begin(), a.begin(), std::multiplies());
    return a;
}

// Godot turns a hue about the axis of brightness, which is not what `hue` does.
Rgba turn_hue(const Rgba& color, double turns) {
    constexpr std::array brightness = {0.299, 0.587, 0.114};
    constexpr std::array<Rgba, 3> by_cosine = {
        {{0.701, -0.587, -0.114}, {-0.299, 0.413, -0.114}, {-0.300, -0.588, 0.886}}};
    constexpr std::array<Rgba, 3> by_sine = {{{0.168, 0.330, -0.497}, {-0.328, 0.035, 0.292}, {1.250, -1.050, -0.203}}};
    const Point turn = std::polar(1.0, 2 * std::numbers::pi * turns);
    Rgba result = {0, 0, 0, color[3]};
    for (std::size_t from = 0; from < 3; ++from) {
        for (std::size_t to = 0; to < 3; ++to) {
            result[to] +=
                color[from] * (brightness[to] + by_cosine[from][to] * turn.real() + by_sine[from][to] * turn.imag());
        }
    }
    return result;
}

class LookImporter {
public:
    explicit LookImporter(const GodotEmitter& emitter)
        : it_(emitter), files_(emitter.files), node_(emitter.node.settings), process_(emitter.process),
          def_(emitter.def), material_(nullptr, node_.log()) {}

    void run() {
        read_material();
        color();
        size(sprite());
        angle();
        along_trails();
        def_.layer = it_.node.layer;
        def_.newest =
            node_.choice("draw_order", {"index", "lifetime", "reverse_lifetime"}) == 2 ? Newest::behind : Newest::front;
        material_.ignore({"resource_*", "render_priority", "light_mode", "particles_anim_*"});
        material_.report_unread();
    }

private:
    void read_material() {
        const GodotResource material = files_.resolve(it_.node.material);
        if (material.type == "CanvasItemMaterial" && material.body != nullptr) {
            material_ = {material.body, node_.log()};
        } else if (!material.type.empty()) {
            node_.lose("material",
                       "a " + one_line(material.type) + " that is a shader, or cannot be read, is left out");
        }
        const int mode = material_.choice("blend_mode", {"mix", "add", "subtract", "multiply", "premultiplied"});
        def_.blend = std::array{Blend::normal, Blend::add, Blend::subtract, Blend::multiply,
                                Blend::normal}[static_cast<std::size_t>(mode)];
        is_premultiplied_ = mode == 4;
        ignores_alpha_ = mode >= 3;
    }

    bool is_smooth(const GodotTexture& texture) const {
        const std::string& project = files_.project();
        if (!files_.is_godot4()) {
            return texture.is_smooth.value_or(project.find("\"flags/filter\": false") == std::string::npos);
        }
        const bool is_usually_hard = project.find("default_texture_filter=0") != std::string::npos ||
                                     project.find("default_texture_filter=3") != std::string::npos;
        return it_.node.filter == 0 ? !is_usually_hard : it_.node.filter % 2 == 0;
    }

    // Returns the width of a frame.
    int sprite() {
        const bool is_grid = material_.flag("particles_animation");
        const auto cells = [&](const std::string& axis) { // Godot 3.0 has them on the node.
            return std::max(
                1, whole_count(node_.number(axis + "_frames",
                                            is_grid ? material_.number("particles_anim_" + axis + "_frames") : 1)));
        };
        SpriteDef grid = {.columns = cells("h"), .rows = cells("v")};
        process_.ignore({"anim_*"});
        if (node_.find("texture") == nullptr) {
            def_.draw = Draw::square;
            def_.filter.reset();
            brighten();
            return 1;
        }
        const GodotTexture texture = texture_at(files_, node_, "texture", def_.name);
        picture_ = is_premultiplied_ ? files_.job.pictures.with_straight_alpha(texture.picture) : texture.picture;
        if (def_.blend == Blend::multiply) {
            picture_ = files_.job.pictures.changed(picture_, "_opaque", [](Color it) {
                return Color{it.r, it.g, it.b};
            });
        }
        brighten();
        def_.filter = picture_.image == nullptr || is_smooth(texture) ? Filter::linear : Filter::nearest;
        def_.sprite = picture_.name;
        const Region used = {0, 0, picture_.width() / grid.columns * grid.columns,
                             picture_.height() / grid.rows * grid.rows};
        if (picture_.image == nullptr || std::max(grid.columns, grid.rows) == 1) {
            return picture_.width();
        }
        if (used.width == 0 || used.height == 0) {
            node_.lose("texture", "has fewer pixels than frames, and is shown whole");
            return picture_.width();
        }
        grid.name = stem_of(picture_.name);
        grid.image = picture_.name;
        grid.region =
            used.width < picture_.width() || used.height < picture_.height() ? std::optional(used) : std::nullopt;
        def_.sprite = files_.job.add_sprite(grid, node_.place());
        def_.flipbook = read_flipbook();
        return used.width / grid.columns;
    }

    // Godot's place in the frames is `offset + t * speed`. A GPU node of Godot 4 adds the offset's curve to that.
    FlipbookDef read_flipbook() {
        const GodotParameter offset = it_.parameter("anim_offset");
        const GodotParameter speed = it_.parameter("anim_speed");
        const bool loops = material_.flag("particles_anim_loop", process_.flag("anim_loop"));
        const bool adds = files_.is_godot4() && !it_.node.is_cpu && process_.find("anim_offset_curve") != nullptr;
        if (!adds && !speed.value(1).curve) {
            return {.start = offset.value(1), .cycles = speed.value(1), .loop = loops};
        }
        const std::string place =
            sum_of({{1, adds ? drawn(def_, "first_frame", offset.span) : formula_of(def_, "first_frame", offset, 1)},
                    {adds ? 1 : 0, formula_of(offset.curve)},
                    {speed.is_zero() ? 0 : 1, "t * " + formula_of(def_, "playing", speed, 1)}});
        return {.start = formula(loops ? "fract(" + place + ")" : place), .cycles = 0, .loop = loops};
    }

    void size(int width) {
        const std::string key = it_.node.is_cpu ? "scale_amount" : "scale";
        GodotParameter scale = it_.parameter(key, 1);
        std::array axes = {flat(1), flat(1)};
        if (process_.flag("split_scale")) {
            axes = {curve_at(files_, process_, "scale_curve_x").value_or(flat(1)),
                    curve_at(files_, process_, "scale_curve_y").value_or(flat(1))};
            scale.curve = flat(1);
        } else if (files_.resolve(process_.find(key + "_curve")).type == "CurveXYZTexture") {
            axes = {std::exchange(scale.curve, flat(1)),
                    curve_at(files_, process_, key + "_curve", 'y').value_or(flat(1))};
        }
        process_.ignore({"scale_curve_x", "scale_curve_y"});
        scale.curve = mapped(scale.curve, [](double it) { return std::max(it, 0.0); });
        scale.span = {std::max(scale.span.low, 0.0), std::max(scale.span.high, 0.0)};

        const Transform frame = it_.frame();
        const double aspect = frame.scale_x() > 0 ? frame.scale_y() / frame.scale_x() : 1;
        def_.size = scale.value(width * frame.scale_x());
        def_.size_scale = {fitted_value(axes[0]),
                           fitted_value(axes[1], frame.is_even() ? std::copysign(1.0, aspect) : aspect)};
        scale_over_velocity();
        if (def_.draw == Draw::square && !def_.size_scale.x.curve && !def_.size_scale.y.curve) {
            keep_area_of_specks(scale, frame.scale_x());
        }
    }

    void scale_over_velocity() {
        if (process_.find("scale_over_velocity_curve") == nullptr) {
            return;
        }
        const double range = process_.number("scale_over_velocity_max") - process_.number("scale_over_velocity_min");
        const auto whole = [](const std::string& own, const Value& drift) {
            const std::string& added = drift.base.numbers[0].formula;
            return added.empty() ? own : fmt::format("({} + {})", own, added);
        };
        const auto [x, y] = transformed(it_.frame().inverse(), whole("vx", def_.drift.x), whole("vy", def_.drift.y));
        const std::string speed = x == "vx" && y == "vy" ? "speed" : fmt::format("length({}, {})", x, y);
        for (const auto& [axis, value] : {std::pair('x', &def_.size_scale.x), std::pair('y', &def_.size_scale.y)}) {
            if (value->curve) {
                process_.lose("scale_over_velocity_curve", "is left out, beside a scale for each axis");
                continue;
            }
            *value = fitted_value(curve_at(files_, process_, "scale_over_velocity_curve", axis).value_or(flat(1)),
                                  value->base.numbers[0].value);
            if (value->curve) {
                value->curve->over_formula = speed + " / " + number_text(std::max(range * it_.pace, 0.001));
            }
        }
    }

    // A square of 1.3 px is one pixel wide for motes, which keeps it on the grid. In Godot it covers two pixels for
    // three tenths of the places that it can be in. So each side is rounded up or down by chance.
    void keep_area_of_specks(const GodotParameter& scale, double unit) {
        const std::vector<CurveKey> keys = fit_curve(scale.curve);
        const double across = unit * std::abs(def_.size_scale.x.base.numbers[0].value);
        const double down = unit * std::abs(def_.size_scale.y.base.numbers[0].value);
        const auto is_small = [&](const CurveKey& key) {
            return key.value * scale.span.high * std::min(across, down) <= 4;
        };
        const auto is_whole = [&](double side) {
            return std::abs(std::remainder(side * scale.span.low * keys[0].value, 1)) < 0.02;
        };
        if (!files_.is_godot4() || !std::all_of(keys.begin(), keys.end(), is_small) ||
            (keys.size() == 1 && scale.span.width() == 0 && is_whole(across) && is_whole(down))) {
            return;
        }
        const std::string side = formula_of(def_, "side", scale, 1);
        def_.size = formula(fmt::format("floor({} + random())", sum_of({{across, side}})));
        def_.height = formula(fmt::format("floor({} + random())", sum_of({{down, side}})));
        def_.size_scale = {};
    }

    // Godot's angle is `angle + age * angular_velocity`, anticlockwise, so its spin is the rate of that product.
    void angle() {
        const Transform frame = it_.frame();
        const double clockwise = frame.scale_y() < 0 ? 1 : -1;
        const GodotParameter start = it_.parameter("angle");
        GodotParameter spin = it_.parameter("angular_velocity");
        if (it_.particle_flag("align_y")) {
            const bool moves = def_.speed != Value(0) || def_.gravity != VectorValue() ||
                               def_.radial_acceleration != Value(0) || def_.tangential_acceleration != Value(0);
            def_.align = moves ? Align::velocity : Align::none;
            def_.rotation = moves ? 90 * clockwise : frame.degrees();
            return;
        }
        spin.curve.at = [at = spin.curve.at](double time) {
            constexpr double step = 1e-5;
            return at(time) + time * (at(time) - at(time - step)) / step;
        };
        def_.spin = spin.value(clockwise * it_.pace);
        def_.rotation = start.value(clockwise);
        if (!def_.rotation.curve) {
            def_.rotation = (start.span * (clockwise * start.curve.at(0)) + frame.degrees()).choice();
        } else if (frame.degrees() != 0) {
            def_.rotation = Curve{.keys = fit_curve(start.curve),
                                  .from = frame.degrees(),
                                  .to = (start.span * clockwise).choice(),
                                  .relative = true};
        }
        if (frame.is_skewed() || (!frame.is_even() && (!spin.is_zero() || !start.is_zero()))) {
            node_.log().lose(node_.place(), "an uneven scale turns with each sprite, where Godot would shear it");
        }
    }

    // Godot 4's Forward+ and Mobile renderers turn a process material's colour into linear light, also for a canvas
    // that is not in that.
    Rgba as_drawn(const Rgba& color) const {
        const bool is_darkened = files_.is_godot4() && !it_.node.is_cpu &&
                                 files_.project_setting("renderer/rendering_method") != "\"gl_compatibility\"" &&
                                 files_.project_setting("viewport/hdr_2d") != "true";
        const Rgba drawn_as = from_srgb(color, is_darkened ? ColorSpace::linear : ColorSpace::srgb);
        if (to_color(drawn_as) != to_color(color)) {
            node_.log().note(
                "its colour is darker than it is written, as Godot's Forward+ and Mobile renderers draw it");
        }
        return drawn_as;
    }

    ColorSignal over_life() const {
        const std::vector<double> written = numbers_at(process_, "color", {1, 1, 1, 1});
        const std::optional<ColorSignal> ramp = gradient_at(files_, process_, "color_ramp");
        const Signal alpha = curve_at(files_, process_, "alpha_curve").value_or(flat(1));
        const Signal glow = curve_at(files_, process_, "emission_curve").value_or(flat(0));
        const bool ramp_replaces = ramp && !it_.node.is_cpu && !files_.is_godot4();
        const Rgba base = ramp_replaces ? Rgba{1, 1, 1, 1} : as_drawn({written[0], written[1], written[2], written[3]});
        if (ramp_replaces && written != std::vector<double>(4, 1)) {
            process_.lose("color", "gives way to the ramp, as up to Godot 3.2; later versions multiply the two");
        }
        ColorSignal colors = ramp.value_or(through({0}, {{1, 1, 1, 1}}));
        colors.at = [=, at = colors.at, is_texture = !it_.node.is_cpu](double time) {
            const double gain = 1 + glow.at(time);
            return product(product(base, is_texture ? clamped(at(time)) : at(time)),
                           {gain, gain, gain, alpha.at(time)});
        };
        colors.corners.insert(colors.corners.end(), alpha.corners.begin(), alpha.corners.end());
        return colors;
    }

    // A particle's colour is somewhere between a few ramps, which stand for its hue and its initial colour.
    void color() {
        const ColorSignal life = over_life();
        const std::optional<ColorSignal> initial = gradient_at(files_, process_, "color_initial_ramp");
        GodotParameter hue = it_.parameter("hue_variation");
        if (it_.node.is_cpu && files_.is_godot4() && process_.find("hue_variation_curve") == nullptr) {
            hue.span = 0;
        }
        const std::vector<CurveKey> turns = fit_curve(hue.curve);
        const double furthest =
            std::abs(std::max_element(turns.begin(), turns.end(), [](const CurveKey& a, const CurveKey& b) {
                         return std::abs(a.value) < std::abs(b.value);
                     })->value);
        // A colour that is brighter than white changes so much sooner as its hue turns.
        const Rgba first = product(life.at(0), it_.node.tint);
        const double change = hue.span.width() * furthest * std::max({first[0], first[1], first[2], 1.0});
        const int gaps = initial ? (initial->corners == std::vector{0.0, 1.0} && hue.is_zero() ? 1 : 16)
                                 : static_cast<int>(std::min(std::ceil(change * 12), 16.0));
        if (initial && change > 0) {
            process_.lose("color_initial_ramp", "one random number chooses both from this and the hue");
        }
        if (is_premultiplied_) {
            const auto uncovered = [&](double time) {
                return std::clamp(1 - life.at(time)[3] * it_.node.tint[3], 0.0, 1.0);
            };
            def_.additive = fitted_value({uncovered, life.corners});
        }
        const bool is_clamped_first = it_.node.is_cpu && !files_.is_godot4();
        def_.color = ColorValue(gaps > 0 ? Distribution::between : Distribution::fixed, {});
        for (int i = 0; i <= gaps; ++i) {
            const double share = gaps > 0 ? 1.0 * i / gaps : 0.5;
            const auto at = [&](double time) {
                const double turn = std::lerp(hue.span.low, hue.span.high, share) * hue.curve.at(time);
                const Rgba plain = initial ? product(life.at(time), initial->at(share)) : life.at(time);
                note_brightness(product(is_clamped_first ? clamped(plain) : plain, it_.node.tint));
                const Rgba own = turn != 0 ? turn_hue(plain, turn) : plain;
                Rgba shown = product(is_clamped_first ? clamped(own) : own, it_.node.tint);
                shown[3] = ignores_alpha_ ? 1 : shown[3];
                return shown;
            };
            def_.color.ramps.push_back(fitted_ramp({at, life.corners}));
        }
    }

    // Each cycle is one trail, so a particle's place in that is the emitter's progress.
    void along_trails() {
        if (def_.per_cycle.empty()) {
            return;
        }
        if (const std::optional<Signal> size = curve_at(files_, process_, "trail_size_modifier")) {
            for (Value* axis : {&def_.size_scale.x, &def_.size_scale.y}) {
                *axis = fitted_value(*size, axis->base.numbers[0].value, Over::emitter);
            }
        }
        if (const std::optional<ColorSignal> tint = gradient_at(files_, process_, "trail_color_modifier")) {
            const auto channel = [&](std::size_t c) {
                return fitted_value({[&](double time) { return tint->at(time)[c]; }, tint->corners}, 1, Over::emitter);
            };
            def_.color_scale = {channel(0), channel(1), channel(2), channel(3)};
        }
    }

    void note_brightness(const Rgba& color) {
        for (std::size_t c = 0; c < color.size() && color[3] > 0.1; ++c) {
            dimmest_[c] = std::min(dimmest_[c], color[c]);
            brightest_[c] = std::max(brightest_[c], color[c]);
        }
    }

    // A tint cannot pass 1, so the part of one that does all through life goes into a copy of the image.
    void brighten() {
        Rgba gain = {1, 1, 1, 1};
        double lost = std::max(brightest_[3], 1.0);
        for (std::size_t c = 0; c < 3; ++c) {
            gain[c] = std::clamp(dimmest_[c], 1.0, std::max(brightest_[c], 1.0));
            // Godot 3 blends what is past 1 too, which brightens soft edges.
            lost = std::max(lost, files_.is_godot4() ? brightest_[c] / gain[c] : brightest_[c]);
        }
        const auto is_white = [](const Color& it) { return it.a < 16 || std::min({it.r, it.g, it.b}) > 240; };
        const bool has_colors = picture_.image != nullptr &&
                                !std::all_of(picture_.image->pixels.begin(), picture_.image->pixels.end(), is_white);
        if (has_colors && *std::max_element(gain.begin(), gain.end()) > 1.05) {
            Image image = *picture_.image;
            for (Color& it : image.pixels) {
                it = to_color(product({it.r / 255.0, it.g / 255.0, it.b / 255.0, it.a / 255.0}, gain));
            }
            picture_ = files_.job.pictures.adopt(stem_of(picture_.name) + "_bright", std::move(image));
        }
        if (lost > 1.1 && (has_colors || !files_.is_godot4())) {
            node_.log().lose(node_.place(),
                             fmt::format("colours of up to {:.2g} times full brightness are kept to full", lost));
        }
    }

    const GodotEmitter& it_;
    GodotFiles& files_;
    const Settings& node_;
    const Settings& process_;
    EmitterDef& def_;
    Settings material_;
    Picture picture_;
    bool is_premultiplied_ = false;
    bool ignores_alpha_ = false; // It does not fade what the particle adds, or multiplies by.
    // Of the tints that show, before they are kept to 1.
    Rgba dimmest_ = {255, 255, 255, 1};
    Rgba brightest_ = {};
};

} // namespace

void import_look(const GodotEmitter& emitter) {
    LookImporter(emitter).run();
}

} // namespace motes::importing
