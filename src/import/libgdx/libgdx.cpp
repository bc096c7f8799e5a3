#include "import/libgdx/libgdx.hpp"

#include <fmt/format.h>

#include <cmath>

namespace motes::importing {
namespace {

std::vector<double> numbered(const Settings& section, const std::string& key) {
    std::vector<double> numbers;
    const auto most = static_cast<double>(limits::curve_keys);
    const double count = section.number(key + "Count", most);
    if (count > most) {
        throw Refusal{Problem::too_large, fmt::format("{}Count is more than {}", key, most), section.place()};
    }
    for (int i = 0; i < count; ++i) {
        const std::string name = key + std::to_string(i);
        if (section.find(name) == nullptr && section.find(key + "Count") == nullptr) {
            break;
        }
        numbers.push_back(number_of(section.require(name)));
    }
    return numbers;
}

// `width` numbers for each key.
ColorSignal keys_of(const Settings& section, const std::string& key, std::size_t width) {
    const std::vector<double> times = numbered(section, "timeline");
    const std::vector<double> values = numbered(section, key);
    if (values.size() != times.size() * width || !std::is_sorted(times.begin(), times.end())) {
        throw Refusal{Problem::bad_curve, "the timeline must rise, and have a time for each of " + key,
                      section.place()};
    }
    std::vector<Rgba> colors(std::max<std::size_t>(times.size(), 1), {1, 1, 1, 1});
    for (std::size_t i = 0; i < values.size(); ++i) {
        colors[i / width][i % width] = values[i];
    }
    return through(times.empty() ? std::vector{0.0} : times, colors);
}

// What runs from `low` to `high` as its curve goes from 0 to 1.
struct Scaled {
    bool is_active = false;
    Span low = {};
    Span high = {};
    bool is_relative = false;
    Signal curve = flat(1);

    bool has_keys() const { return curve.corners.size() > 1; }
    bool is_random() const { return low.width() + high.width() > 0; }

    Span at(double time) const {
        const double share = curve.at(time);
        const Span kept = low * (is_relative ? 1 : 1 - share);
        return {kept.low + (high * share).low, kept.high + (high * share).high};
    }

    Span reach() const {
        Span all = at(0);
        for (const double time : curve.corners) {
            all = {std::min(all.low, at(time).low), std::max(all.high, at(time).high)};
        }
        return all;
    }

    Value value(double factor, Over over = Over::life) const {
        const std::vector<CurveKey> keys = fit_curve(curve);
        if (keys.size() == 1 && (low.width() == 0 || high.width() == 0 || keys[0].value == 0 ||
                                 (keys[0].value == 1 && !is_relative) || over == Over::emitter)) {
            return (at(0) * factor).choice();
        }
        if (!is_random()) {
            return fitted_value({[&](double time) { return at(time).low; }, curve.corners}, factor, over);
        }
        if (low.is(0)) {
            return fitted_value(curve, high * factor, over);
        }
        const bool is_straight = keys == std::vector<CurveKey>{{0, 0}, {1, 1}};
        return Curve{.keys = is_straight        ? std::vector<CurveKey>()
                             : keys.size() == 1 ? std::vector<CurveKey>{keys[0], {1, keys[0].value}}
                                                : keys,
                     .from = (low * factor).choice(),
                     .to = (high * factor).choice(),
                     .over = over,
                     .relative = is_relative};
    }
};

class LibgdxImporter {
public:
    LibgdxImporter(const Entry& table, Job& job)
        : job_(job), sections_(&table, job.log), emitter_(job.add_emitter(table.text, table.place)),
          options_(section("Options")) {}

    void run() {
        timing();
        place();
        motion();
        sprite();
        look();
        const std::optional<EmitterDef> opening = births();
        sections_.report_unread();
        if (opening) {
            EmitterDef& added = job_.add_emitter(opening->name + " at the start", sections_.place());
            const std::string name = added.name;
            added = *opening;
            added.name = name;
        }
    }

private:
    Settings section(std::string_view name) const {
        if (sections_.find(name) == nullptr) {
            job_.log.lose(sections_.place(), fmt::format("the section \"{}\" is missing", name), Problem::missing_key);
        }
        return sections_.table(name);
    }

    // Empty if it is not active.
    Settings optional_section(std::string_view name) const {
        Settings found = sections_.table(name);
        if (found.flag("active", true)) {
            return found;
        }
        found.ignore({"*"});
        return {nullptr, job_.log};
    }

    static Span span(const Settings& block, const std::string& end) {
        return block.entries().empty()
                   ? Span()
                   : Span(number_of(block.require(end + "Min")), number_of(block.require(end + "Max")));
    }

    static Scaled scaled(const Settings& block) {
        const ColorSignal keys = keys_of(block, "scaling", 1);
        return {!block.entries().empty(),
                span(block, "low"),
                span(block, "high"),
                block.flag("relative"),
                {[at = keys.at](double time) { return at(time)[0]; }, keys.corners}};
    }

    // A value that is drawn for each cycle, and whose curve runs over that.
    Scaled cyclic(const Settings& block) const {
        Scaled read = scaled(block);
        if (!emitter_.duration || is_one_frame_) { // Only the curve's end is ever read.
            read.curve = flat(read.curve.at(1));
        } else if (read.has_keys()) {
            read.curve = by_frame_ends(read.curve);
        }
        return read;
    }

    // A frame's births all read a curve at its end. Unless there are very few frames, that comes to half a frame's
    // lead.
    Signal by_frame_ends(const Signal& curve) const {
        const double frames = duration_.middle() * frame_rate;
        const double written = std::max(written_duration_ * frame_rate, 1e-3);
        Signal read = {[=](double time) {
            const double frame = frames < 4.5 ? std::floor(time * frames) + 1 : std::max(time * frames + 0.5, 1.0);
            return curve.at(frame / written);
        }};
        for (const double corner : curve.corners) {
            read.corners.push_back(std::clamp((corner * written - 0.5) / frames, 0.0, 1.0));
        }
        for (const double frame : {0.5, 1.0, 2.0, 3.0}) {
            read.corners.push_back(std::min(frame / frames, 1.0));
        }
        return read;
    }

    Value per_cycle(const Settings& block, double factor, const std::string& key) {
        Value value = cyclic(block).value(factor, Over::emitter);
        const bool is_random =
            value.base.distribution != Distribution::fixed || (value.curve && cyclic(block).is_random());
        if (!block.flag("independent") && is_random && emitter_.duration) {
            emitter_.per_cycle.push_back(key);
        }
        return value;
    }

    void timing() {
        const Span delay = span(optional_section("Delay"), "low") * 0.001;
        duration_ = span(Settings(&sections_.require("Duration"), job_.log), "low") * 0.001;
        written_duration_ = duration_.middle();
        is_one_frame_ = duration_.high <= 1 / frame_rate;
        if (duration_.high < 0.2) { // It emits for whole frames.
            const auto in_frames = [](double time) { return std::ceil(time * frame_rate - 0.05) / frame_rate; };
            duration_ = {in_frames(duration_.low),
                         std::max(in_frames(duration_.high), duration_.high > 0 ? 1 / frame_rate : 0)};
        }
        is_continuous_ = options_.flag("continuous");
        emitter_.delay = delay.clamped(0, 1e9);
        if (!is_continuous_ || !is_one_frame_ || delay.high > 0) {
            emitter_.duration = duration_.clamped(is_continuous_ ? 1 / frame_rate : 0.001, 1e9);
            emitter_.loop = is_continuous_;
            emitter_.pause = is_continuous_ ? emitter_.delay : 0;
        }
        const Settings life(&sections_.require("Life"), job_.log);
        life_ = cyclic(life).reach() * 0.001;
        emitter_.life = per_cycle(life, 0.001, "life");
        emitter_.head_start = per_cycle(optional_section("Life Offset"), 0.001, "head_start");
    }

    // Returns an emitter for the first cycle's burst, if this one cannot hold it.
    std::optional<EmitterDef> births() {
        const Settings count(&sections_.require("Count"), job_.log);
        const int most = whole_count(number_of(count.require("max")));
        const int least = duration_.high > 0 || is_continuous_ ? std::min(whole_count(count.number("min")), most) : 0;
        const Scaled rate = cyclic(Settings(&sections_.require("Emission"), job_.log));
        const bool streams = rate.reach().high >= 1 && (duration_.high > 0 || is_continuous_);
        emitter_.rate = streams ? rate.value(1, Over::emitter) : 0;
        emitter_.max_particles = most;
        for (Value* value : {&emitter_.rate, &emitter_.life}) {
            if (value->curve) {
                value->curve->over = Over::life; // For these two keys, that goes without saying.
            }
        }
        // It makes the birth that is due at the very end too, which shows among few.
        if (streams && !is_continuous_ && rate.reach().high * duration_.high < 30) {
            emitter_.duration = (duration_ + 0.0001).clamped(0.001, 1e9);
        }
        const ShapeDef& shape = emitter_.shape;
        const bool cycles_differ = emitter_.rate.base.distribution != Distribution::fixed ||
                                   !emitter_.per_cycle.empty() || emitter_.pause != Value(0) || emitter_.rate.curve ||
                                   emitter_.life.curve || emitter_.head_start.curve || shape.width.curve ||
                                   shape.height.curve || shape.to.x.curve || shape.to.y.curve;
        if (emitter_.loop && !cycles_differ) {
            emitter_.loop = false;
            emitter_.duration.reset();
        }

        // libGDX starts with one particle, and tops up to the least number in each frame in which it emits.
        const bool some_die_early = is_continuous_ || life_.low < duration_.high;
        if (least > 0 && some_die_early && (least == most || rate.reach().middle() * life_.middle() < least)) {
            emitter_.bursts = {{.count = least, .every = 1 / frame_rate}};
            emitter_.max_particles = least;
            if (streams && least < most) {
                count.lose("min", "the number alive is held at this, where libGDX lets Emission add to it");
            }
            return std::nullopt;
        }
        // The first frame's own births count towards it.
        const double first_frame = streams ? 1 + std::floor(rate.at(0).middle() / frame_rate) : 0;
        const double burst = std::max(least, 1) - first_frame;
        if (burst <= 0) {
            return std::nullopt;
        }
        EmitterDef opening = emitter_;
        opening.bursts = {{.count = burst}};
        if (!emitter_.loop) {
            emitter_ = opening;
            return std::nullopt;
        }
        opening.rate = opening.pause = 0;
        opening.loop = false;
        return opening;
    }

    void place() {
        const auto offset = [&](std::string_view name) {
            const Settings block = optional_section(name);
            block.ignore({"high*", "relative", "scaling*", "timeline*"});
            return span(block, "low");
        };
        emitter_.offset = {offset("X Offset").choice(), (offset("Y Offset") * -1).choice()};
        emitter_.space = options_.flag("attached") ? Space::local : Space::world;

        const Settings shape = section("Spawn Shape");
        const Settings width = section("Spawn Width");
        const Settings height = section("Spawn Height");
        const int type = shape.choice("shape", {"point", "line", "square", "ellipse"});
        if (type == 0) {
            sections_.ignore({"Spawn Width", "Spawn Height"});
        } else if (type == 1) {
            emitter_.shape = {.type = ShapeType::line,
                              .to = {per_cycle(width, 1, "shape.to.x"), per_cycle(height, -1, "shape.to.y")}};
        } else {
            const auto side = [&](const Settings& block, const std::string& key) {
                return per_cycle(block, cyclic(block).reach().high <= 0 ? -1 : 1, key);
            };
            emitter_.shape = {.type = type == 2 ? ShapeType::box : ShapeType::ellipse,
                              .width = side(width, "shape.width"),
                              .height = side(height, "shape.height")};
        }
        const int half = shape.choice("side", {"both", "top", "bottom"});
        emitter_.shape.edge =
            shape.flag("edges") && type == 3 && emitter_.shape.width != Value(0) && emitter_.shape.height != Value(0);
        if (emitter_.shape.edge && half != 0) { // Its "top" is the lower half.
            emitter_.shape.direction = half == 1 ? 90 : 270;
            emitter_.shape.spread = 180;
        }
    }

    // The editor makes a jump at either end out of two keys that are too close for any frame to fall between.
    Scaled moving(std::string_view name) const {
        Scaled read = scaled(optional_section(name));
        const auto jumps_near = [&](double end) {
            return std::any_of(read.curve.corners.begin(), read.curve.corners.end(),
                               [&](double time) { return time != end && std::abs(time - end) < 0.005; });
        };
        read.curve.at = [at = read.curve.at, first = jumps_near(0) ? 0.005 : 0.0,
                         last = jumps_near(1) ? 0.995 : 1.0](double time) { return at(std::clamp(time, first, last)); };
        return read;
    }

    void motion() {
        const Scaled velocity = moving("Velocity");
        const Scaled angle = moving("Angle");
        const Scaled rotation = scaled(optional_section("Rotation"));
        const VectorValue drift = {moving("Wind").value(1), moving("Gravity").value(-1)};
        emitter_.speed = velocity.value(1);
        emitter_.drift = velocity.is_active ? drift : VectorValue();
        emitter_.outward = emitter_.shape.edge && !angle.has_keys();
        emitter_.direction = emitter_.outward ? std::nullopt : std::optional(angle.value(-1));

        const bool is_frozen = angle.has_keys() && velocity.is_active && !rotation.has_keys();
        emitter_.rotation = is_frozen ? (rotation.at(0) * -1).choice() : rotation.value(-1);
        if (options_.flag("aligned")) {
            const bool turns = angle.has_keys() && rotation.has_keys() && velocity.is_active;
            emitter_.align = turns ? Align::velocity : Align::launch;
        }
        if (emitter_.align == Align::velocity &&
            (emitter_.drift != VectorValue() || velocity.reach().low < 0 || velocity.reach().is(0))) {
            options_.lose("aligned", "sprites point the way they move, where in libGDX they follow Angle alone");
        }
    }

    void sprite() {
        const int mode = options_.choice("spriteMode", {"single", "random", "animated"});
        const Entry* const paths = sections_.find("Image Paths");
        std::vector<Picture> pictures;
        for (std::size_t i = 0; paths != nullptr && i < paths->items.size() && (mode != 0 || i == 0); ++i) {
            pictures.push_back(job_.pictures.find(
                {.name = paths->items[i].text, .place = paths->items[i].place, .may_be_region = true}));
        }
        if (pictures.empty()) {
            pictures.push_back(job_.pictures.find({"", sections_.place()}));
        }
        const bool is_premultiplied = options_.flag("premultipliedAlpha");
        for (const Picture& picture : pictures) {
            emitter_.sprite.names.push_back(is_premultiplied ? job_.pictures.with_straight_alpha(picture).name
                                                             : picture.name);
            emitter_.equal_frames = emitter_.equal_frames || picture.width() != pictures[0].width() ||
                                    picture.height() != pictures[0].height();
        }
        if (mode == 2 && pictures.size() > 1) {
            emitter_.sprite = job_.add_sprite({.name = emitter_.name, .frames = emitter_.sprite.names}, paths->place);
        }
    }

    void look() {
        const auto size = [](const Scaled& read, Value& flip) {
            flip = read.reach().high <= 0 && read.reach().low < 0 ? -1 : 1;
            return read.value(flip.base.numbers[0].value);
        };
        emitter_.size =
            size(scaled(section(sections_.find("Scale") != nullptr ? "Scale" : "X Scale")), emitter_.size_scale.x);
        emitter_.size_scale.y = emitter_.size_scale.x;
        if (const Scaled height = scaled(optional_section("Y Scale")); height.is_active) {
            emitter_.height = size(height, emitter_.size_scale.y);
        }
        emitter_.color = fitted_ramp(keys_of(section("Tint"), "colors", 3));
        Scaled alpha = scaled(section("Transparency"));
        alpha.is_relative = false;
        const bool in_range =
            alpha.reach().low >= 0 && alpha.reach().high <= 1 && alpha.high.high <= 1 && alpha.low.low >= 0;
        (in_range ? emitter_.alpha : emitter_.color_scale.a) = alpha.is_active ? alpha.value(1) : 1;
        emitter_.blend = options_.flag("additive") ? Blend::add : Blend::normal;
        if (options_.flag("behind")) {
            job_.log.note("\"behind\" is a hint for the game, which can use the instance's layer");
        }
    }

    Job& job_;
    Settings sections_;
    EmitterDef& emitter_;
    Settings options_;
    Span duration_; // For which it emits.
    double written_duration_ = 0;
    Span life_;
    bool is_continuous_ = false;
    bool is_one_frame_ = false;
};

} // namespace

void import_libgdx(const Entry& emitters, Job& job) {
    for (const Entry& emitter : emitters.items) {
        LibgdxImporter(emitter, job).run();
    }
}

} // namespace motes::importing
