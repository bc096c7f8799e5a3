#include "import/designer/designer.hpp"

#include <fmt/format.h>

#include <cmath>

namespace motes::importing {
namespace {

using namespace std::string_view_literals;

constexpr double endless = 1e9;

// OpenGL's blend factors.
enum Factor : std::uint16_t {
    zero = 0,
    one = 1,
    source_color = 768,
    inverse_source_color,
    source_alpha,
    inverse_source_alpha,
    target_alpha,
    inverse_target_alpha,
    target_color,
    inverse_target_color,
};

class DesignerImporter {
public:
    DesignerImporter(const Entry& table, Job& job)
        : job_(job), settings_(&table, job.log), is_cocos_(table.text != "pex"),
          down_(is_cocos_ || job.options.pex_y_up ? -1 : 1), emitter_(job.add_emitter(table.key, table.place)) {}

    void run() {
        emission();
        if (settings_.choice("emitterType", {"gravity", "radius", "radial"}) == 0) {
            gravity_mode();
        } else {
            radius_mode();
        }
        sprite();
        colors(blend());
        for (const char* key : {"sourcePositionx", "sourcePositiony"}) {
            if (settings_.number(key) != 0) {
                job_.log.note("the origin is at the emitter, and not where sourcePosition put it in the editor");
            }
        }
        for (const char* key : {"emissionRate", "positionType", "absolutePosition", "blendAdditive", "yCoordFlipped"}) {
            const bool is_used = is_cocos_ && key == std::string_view("yCoordFlipped");
            if (const std::string value = settings_.text(key); !is_used && !value.empty()) {
                job_.log.note(fmt::format("{} ({}) is not used, as in {}", key, one_line(value, 20),
                                          is_cocos_ ? "cocos2d-x" : "Starling"));
            }
        }
        // Editors write the settings of both modes.
        settings_.ignore({"configName", "speed", "speedVariance", "gravityx", "gravityy", "sourcePositionVariancex",
                          "sourcePositionVariancey", "radialAcceleration", "radialAccelVariance",
                          "tangentialAcceleration", "tangentialAccelVariance", "rotationIsDir", "maxRadius",
                          "maxRadiusVariance", "minRadius", "minRadiusVariance", "rotatePerSecond",
                          "rotatePerSecondVariance"});
        settings_.ignore({"spriteFrameUuid", "textureUuid"}); // Cocos Creator's names for the same image.
        settings_.report_unread();
    }

private:
    Span varied(const std::string& key, const std::string& variance_key = {}) const {
        const double variance = settings_.number(variance_key.empty() ? key + "Variance" : variance_key);
        return Span(-variance, variance) + settings_.number(key);
    }

    void emission() {
        const int most = std::min(whole_count(settings_.number("maxParticles")), is_cocos_ ? 1000000000 : 16383);
        const Span life = varied("particleLifespan");
        if (most == 0 || life.high <= 0) {
            settings_.lose(most == 0 ? "maxParticles" : "particleLifespan", "is 0 or missing, so nothing shows");
        }
        const double share_alive = life.low >= 0 || life.high <= 0 ? 1 : life.high / life.width();
        emitter_.max_particles = most;
        emitter_.life = Span(std::max(life.low, 0.0), std::max(life.high, 0.0)).choice();

        const double duration = settings_.number("duration", is_cocos_ ? 0 : -1);
        if (!is_cocos_) {
            emitter_.rate = std::max(most - 1, 0) / std::max(life.middle(), 0.01) * share_alive;
            emitter_.duration = duration > 0 ? std::optional<Value>(std::max(duration, 0.001)) : std::nullopt;
            return;
        }
        // cocos2d emits in the frame that takes it past the duration too, which is most of a short burst.
        const double frames = std::floor(std::max(duration, 0.0) * frame_rate) + 1;
        emitter_.chance = share_alive;
        if (life.middle() > 1 / frame_rate) {
            stream(most / life.middle(), duration == -1 ? std::nullopt : std::optional(frames / frame_rate));
            return;
        }
        BurstDef& refill = emitter_.bursts.emplace_back(BurstDef{.count = most});
        if (duration == -1 || frames > 1) {
            refill.every = 1 / frame_rate;
            refill.times = duration == -1 ? std::nullopt : std::optional<Value>(frames);
        }
    }

    // In cocos2d a birth comes at the end of its gap, and not at the start.
    void stream(double rate, std::optional<double> seconds) {
        emitter_.rate = rate;
        emitter_.delay = rate > 0 && rate < frame_rate ? rounded(1 / rate - 0.5 / frame_rate, 3) : 0;
        if (seconds) {
            const double births = std::max(std::floor(rate * *seconds + 1e-6), 1.0);
            emitter_.duration = births < 100 ? std::max((births - 0.5) / rate, 0.001) : *seconds;
        }
    }

    double flip() const { return is_cocos_ && settings_.number("yCoordFlipped", 1) < 0 ? -1 : 1; }

    // A flip reverses every step that a particle takes.
    void gravity_mode() {
        emitter_.shape = {.type = ShapeType::box,
                          .width = 2 * std::abs(settings_.number("sourcePositionVariancex")),
                          .height = 2 * std::abs(settings_.number("sourcePositionVariancey"))};
        emitter_.speed = varied("speed").choice();
        const Span angle = varied("angle") * down_ + (flip() < 0 ? 180 : 0);
        emitter_.direction = angle.middle() - 360 * std::floor(angle.middle() / 360);
        emitter_.spread = angle.width();
        emitter_.gravity = {settings_.number("gravityx") * flip(), settings_.number("gravityy") * down_ * flip()};
        emitter_.radial_acceleration = (varied("radialAcceleration", "radialAccelVariance") * flip()).choice();
        emitter_.tangential_acceleration =
            (varied("tangentialAcceleration", "tangentialAccelVariance") * (down_ * flip())).choice();
        emitter_.align = is_cocos_ && settings_.flag("rotationIsDir") ? Align::launch : Align::none;
    }

    void radius_mode() {
        const bool truncates = is_cocos_ && !settings_.text("configName").empty();
        const auto read = [&](const std::string& key) {
            return varied(key) + (truncates ? std::trunc(settings_.number(key)) - settings_.number(key) : 0);
        };
        const Span from = read("maxRadius");
        const Span to = read("minRadius");
        const bool holds = is_cocos_ && settings_.number("minRadius") == -1;
        const double turn = down_ * flip();
        emitter_.orbit = {(read("rotatePerSecond") * turn).choice(),
                          holds ? from.choice() : line_value(from.choice(), to.choice()),
                          (varied("angle") * turn + 180).choice()};
        emitter_.space = is_cocos_ ? Space::world : Space::local;
    }

    void sprite() {
        const Entry* const name = settings_.find(is_cocos_ ? "textureFileName" : "textureName");
        const Entry* const data = settings_.find(is_cocos_ ? "textureImageData" : "textureData");
        const Entry* const either = name != nullptr ? name : data;
        const Picture picture = job_.pictures.find({.name = name != nullptr ? text_of(*name) : "",
                                                    .place = either != nullptr ? either->place : Place{},
                                                    .embedded = data != nullptr ? text_of(*data) : std::string_view()});
        // cocos2d multiplies a texture by its alpha as it loads it, and this factor does so again.
        const bool dims = is_cocos_ && factor("blendFuncSource", one) == double{source_alpha};
        emitter_.sprite = (dims ? job_.pictures.changed(picture, "_dimmed", premultiply) : picture).name;
        if (is_cocos_) {
            emitter_.size_scale.y = static_cast<double>(picture.width()) / picture.height(); // It draws squares.
        }

        const auto size = [&](const char* key) { return varied(key).clamped(is_cocos_ ? 0 : 0.1, endless); };
        const Choice first = size("startParticleSize");
        const Choice last = size("finishParticleSize");
        emitter_.size = is_cocos_ && settings_.number("finishParticleSize") == -1 ? first : line_value(first, last);

        Span from = varied("rotationStart");
        Span to = varied("rotationEnd");
        if (emitter_.align == Align::launch) { // It still turns by the difference of the two.
            const double spread = std::hypot(from.width(), to.width()) / 2;
            const double start = (varied("speed").middle() < 0) != (flip() < 0) ? 180 : 0;
            to = Span(-spread, spread) + (to.middle() - from.middle() + start);
            from = start;
        }
        emitter_.rotation = line_value(from.choice(), to.choice());
    }

    double factor(std::string_view key, Factor fallback) const {
        std::string name = normalized(settings_.text(key));
        name.erase(0, name.starts_with("gl") ? 2 : 0);
        for (const auto& [spelt, brief] : {std::pair{"source"sv, "src"}, std::pair{"destination"sv, "dst"}}) {
            if (const std::size_t at = name.find(spelt); at != std::string::npos) {
                name.replace(at, spelt.size(), brief);
            }
        }
        constexpr std::array names = {"zero",     "one",
                                      "srccolor", "oneminussrccolor",
                                      "srcalpha", "oneminussrcalpha",
                                      "dstalpha", "oneminusdstalpha",
                                      "dstcolor", "oneminusdstcolor"};
        const auto index = static_cast<double>(std::find(names.begin(), names.end(), name) - names.begin());
        return index < 2 ? index : index < names.size() ? 766 + index : settings_.number(key, fallback);
    }

    // Returns whether a particle's alpha fades it. The target is taken to be opaque.
    bool blend() {
        const double written_source = factor("blendFuncSource", source_alpha);
        const double written_target = factor("blendFuncDestination", inverse_source_alpha);
        const double source = written_source == double{target_alpha} ? 1 : written_source;
        const double target = written_target == double{target_alpha} ? 1 : written_target;
        const auto is = [&](Factor a, Factor b) {
            return source == static_cast<double>(a) && target == static_cast<double>(b);
        };
        const bool screens = is(one, inverse_source_color) || is(inverse_target_color, one);
        const bool multiplies = is(target_color, inverse_source_alpha);
        if (is(one, inverse_source_alpha) && channel("start", 3).is(0) && channel("finish", 3).is(0)) {
            job_.log.note("with no alpha it only adds light, as in Particle Designer; cocos2d-x would show nothing");
            emitter_.blend = Blend::add;
            return false;
        }
        // Only this pair makes either engine multiply the colour by its alpha.
        const bool is_normal = is(source_alpha, inverse_source_alpha) ||
                               (is(one, inverse_source_alpha) &&
                                (written_source == 1 || (channel("start", 3).is(1) && channel("finish", 3).is(1))));
        emitter_.blend = screens || target == double{inverse_source_color}                  ? Blend::screen
                         : source == double{target_color} || target == double{source_color} ? Blend::multiply
                         : target == 1                                                      ? Blend::add
                                                                                            : Blend::normal;
        if (!screens && !multiplies && !is_normal && !is(one, one) && !is(source_alpha, one)) {
            settings_.lose("blendFuncSource",
                           fmt::format("the blend factors {} and {} are replaced by the nearest `blend`",
                                       written_source, written_target));
        }
        return !screens && !is(one, one);
    }

    Span channel(const std::string& end, std::size_t index) const {
        const char* const name = std::array{"Red", "Green", "Blue", "Alpha"}[index];
        return varied(end + "Color" + name, end + "ColorVariance" + name);
    }

    // Each end of each channel is drawn by itself. cocos2d then clamps it, and Starling only what is shown.
    void colors(bool fades) {
        std::array<Value, 4> values;
        std::array<bool, 4> in_range = {};
        std::vector<Rgba> ends(2, {1, 1, 1, 1});
        bool is_plain = true;
        for (std::size_t c = 0; c < values.size(); ++c) {
            const Span from = channel("start", c);
            const Span to = channel("finish", c);
            const double limit = is_cocos_ ? 0 : endless;
            values[c] = line_value(from.clamped(-limit, 1 + limit), to.clamped(-limit, 1 + limit));
            in_range[c] = is_cocos_ || (std::min(from.low, to.low) >= 0 && std::max(from.high, to.high) <= 1);
            if (c < 3) {
                is_plain = is_plain && in_range[c] && from.width() + to.width() == 0;
                ends[0][c] = std::clamp(from.low, 0.0, 1.0);
                ends[1][c] = std::clamp(to.low, 0.0, 1.0);
            }
        }
        if (is_plain) {
            emitter_.color = fitted_ramp(through({0, 1}, ends));
        } else {
            emitter_.color_scale = {values[0], values[1], values[2]};
        }
        if (fades) {
            (in_range[3] ? emitter_.alpha : emitter_.color_scale.a) = values[3];
        } else if (values[3] != Value(1)) {
            job_.log.note("alpha is not used, because it does nothing with these blend factors");
        }
    }

    Job& job_;
    Settings settings_;
    bool is_cocos_;
    double down_; // What the file's y is multiplied by.
    EmitterDef& emitter_;
};

} // namespace

bool is_designer_effect(const Entry& table) {
    return table.peek("maxParticles") != nullptr && table.peek("lifetime") == nullptr &&
           table.peek("behaviors") == nullptr && table.peek("frequency") == nullptr;
}

void import_designer(const Entry& table, Job& job) {
    DesignerImporter(table, job).run();
}

} // namespace motes::importing
