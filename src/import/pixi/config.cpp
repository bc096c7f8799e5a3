#include "import/pixi/config.hpp"

#include "base/limits.hpp"

#include <fmt/format.h>

#include <cmath>

namespace motes::importing {
namespace {

constexpr std::size_t most_chain_points = 1024;

const std::vector<Entry>& items_of(const Entry& list, std::size_t most = limits::curve_keys) {
    if (list.kind != Entry::Kind::list) {
        throw Refusal{Problem::wrong_type, one_line(list.key) + ": expected a list", list.place};
    }
    if (list.items.size() > most) {
        throw Refusal{Problem::too_large, fmt::format("{}: more than {} entries", one_line(list.key), most),
                      list.place};
    }
    return list.items;
}

Rgba one_number(const Entry& entry) {
    return {number_of(entry)};
}

// Of eight digits, the first two are an alpha that PixiJS does not use.
Rgba hex_color(const Entry& entry) {
    const std::string text = lower_case(trimmed(text_of(entry)));
    const std::string digits = text.substr(text.starts_with('#') ? 1 : text.starts_with("0x") ? 2 : 0);
    const std::optional<Color> color = parse_color("#" + digits.substr(digits.size() == 8 ? 2 : 0));
    if (!color || (digits.size() == 3 && !text.starts_with('#'))) {
        throw Refusal{Problem::bad_color, in_quotes(text) + " is not a colour such as \"#ff8000\"", entry.place};
    }
    return {color->r / 255.0, color->g / 255.0, color->b / 255.0, 1};
}

Vec2 point_of(const Settings& point) {
    return {static_cast<float>(point.number("x")), static_cast<float>(point.number("y"))};
}

Span span_of(const Settings& table, std::string_view min, std::string_view max) {
    return {table.number(min, table.number(max)), table.number(max, table.number(min))};
}

// A shape cannot have gaps in a line, so several chains become points along them.
ShapeDef points_along(const std::vector<std::vector<PointDef>>& chains) {
    const auto for_each_link = [&](const auto& visit) {
        for (const std::vector<PointDef>& chain : chains) {
            for (std::size_t i = 1; i < chain.size(); ++i) {
                visit(chain[i - 1], chain[i],
                      std::hypot(double{chain[i].x} - chain[i - 1].x, double{chain[i].y} - chain[i - 1].y));
            }
        }
    };
    double total = 0;
    for_each_link([&](const PointDef&, const PointDef&, double length) { total += length; });
    const double gap = std::max(1.0, total / most_chain_points);
    ShapeDef shape = {.type = ShapeType::points};
    double next = gap / 2;
    for_each_link([&](const PointDef& from, const PointDef& to, double length) {
        while (next < length) {
            const auto share = static_cast<float>(next / length);
            shape.points.push_back({std::lerp(from.x, to.x, share), std::lerp(from.y, to.y, share)});
            next += gap;
        }
        next -= length;
    });
    return shape;
}

class ConfigReader {
public:
    ConfigReader(const Settings& root, Job& job) : root_(root), job_(job), ease_(ease_of(root)) {}

    PixiConfig run() {
        if (const Entry* const behaviors = root_.find("behaviors")) {
            for (const Entry& behavior : items_of(*behaviors, detail::limits::list_entries)) {
                read_behavior(table(behavior));
            }
            pass_over_old_form();
        } else {
            read_old_look();
            read_old_motion();
            read_old_shape();
        }
        if (config_.clips.empty()) {
            for (const Picture& picture : job_.pictures.all_supplied(root_.place())) {
                config_.clips.push_back({{picture}});
            }
        }
        return config_;
    }

private:
    Settings table(const Entry& entry) const { return {&entry, job_.log}; }

    // Quadratic Bézier segments of equal width. Its `at` is empty if there are none.
    Signal ease_of(const Settings& owner) const {
        const Entry* const list = owner.find("ease");
        if (list == nullptr || (list->kind == Entry::Kind::list && list->items.empty())) {
            return {};
        }
        if (list->kind != Entry::Kind::list) {
            owner.lose("ease", "only a list of segments can be imported, so curves run evenly");
            return {};
        }
        std::vector<std::array<double, 3>> segments;
        for (const Entry& item : items_of(*list)) {
            segments.push_back({table(item).number("s"), table(item).number("cp"), table(item).number("e")});
        }
        return {[segments](double time) {
            const auto count = static_cast<double>(segments.size());
            const double index = std::clamp(std::floor(time * count), 0.0, count - 1);
            const auto [start, control, end] = segments[static_cast<std::size_t>(index)];
            const double u = time * count - index;
            return start + u * (2 * (1 - u) * (control - start) + u * (end - start));
        }};
    }

    ColorSignal wash_of(const Entry& entry, Rgba (*read)(const Entry&)) const {
        if (entry.kind == Entry::Kind::scalar) {
            return through({0}, {read(entry)});
        }
        const Settings curve = table(entry);
        std::vector<double> times;
        std::vector<Rgba> values;
        if (const Entry* const list = curve.find("list")) {
            for (const Entry& key : items_of(*list)) {
                times.push_back(table(key).number("time"));
                values.push_back(read(table(key).require("value")));
            }
        } else {
            const Entry& start = curve.require("start");
            times = {0, 1};
            values = {read(start), read(curve.find("end") != nullptr ? *curve.find("end") : start)};
        }
        if (times.empty() || !std::is_sorted(times.begin(), times.end())) {
            throw Refusal{Problem::bad_curve, one_line(entry.key) + ": its list needs keys whose times rise",
                          entry.place};
        }
        ColorSignal colors = through(times, values, curve.flag("isStepped"));
        if (times.size() > 1 && times[1] >= 1) { // A plain blend, which an ease can take past its ends.
            colors.at = [from = values[0], to = values[1]](double time) {
                Rgba blend = {};
                std::transform(from.begin(), from.end(), to.begin(), blend.begin(),
                               [&](double a, double b) { return std::lerp(a, b, time); });
                return blend;
            };
        }
        for (const Signal& ease : {ease_of(curve), ease_}) {
            if (ease.at) {
                colors = {[at = colors.at, ease](double time) { return at(ease.at(time)); }};
            }
        }
        return colors;
    }

    Signal signal_of(const Entry& entry) const {
        const ColorSignal colors = wash_of(entry, one_number);
        return {[at = colors.at](double time) { return at(time)[0]; }, colors.corners};
    }

    void read_blend(const Settings& owner) {
        config_.blend = static_cast<Blend>(owner.choice("blendMode", {"normal", "add", "multiply", "screen"}));
    }

    void read_shape(int type, const Entry* data, std::string_view radius, std::string_view inner_radius) {
        if (type == 2 && data != nullptr) {
            read_chains(*data);
            return;
        }
        const Settings shape(data, job_.log);
        config_.offset = point_of(shape);
        if (type == 0) {
            const double width = shape.number("w");
            const double height = shape.number("h");
            config_.shape = {.type = ShapeType::box, .width = std::abs(width), .height = std::abs(height)};
            config_.offset = {config_.offset.x + static_cast<float>(width / 2),
                              config_.offset.y + static_cast<float>(height / 2)};
        } else {
            const double hole = inner_radius.empty() ? 0 : shape.number(inner_radius);
            config_.shape = {.type = ShapeType::ring,
                             .radius = Span(std::abs(hole), std::abs(shape.number(radius))).choice()};
            config_.launches_outward = shape.flag("affectRotation");
        }
    }

    void read_chains(const Entry& data) {
        std::vector<std::vector<PointDef>> chains;
        const auto add = [&](const Entry& list) {
            chains.emplace_back();
            for (const Entry& point : items_of(list, detail::limits::points)) {
                chains.back().push_back({point_of(table(point)).x, point_of(table(point)).y});
            }
        };
        if (!items_of(data, detail::limits::points).empty() && data.items[0].kind == Entry::Kind::list) {
            std::for_each(data.items.begin(), data.items.end(), add);
        } else {
            add(data);
        }
        config_.shape =
            chains.size() > 1 ? points_along(chains) : ShapeDef{.type = ShapeType::polyline, .points = chains[0]};
        if (config_.shape.type == ShapeType::points && config_.shape.points.size() >= most_chain_points - 1) {
            job_.log.lose(data.place, "several chains become points that are evenly spaced along them");
        }
    }

    Picture picture_of(const Entry& name) const {
        const std::string& text = text_of(name);
        if (text.starts_with("data:")) {
            return job_.pictures.find({.name = "", .place = name.place, .embedded = text});
        }
        Picture picture =
            job_.pictures.find({.name = text.substr(0, text.find('?')), .place = name.place, .may_be_frame = true});
        if (const std::size_t at = text.rfind('@');
            at != std::string::npos && picture.resolution == 1) { // As in a@2x.png.
            const double written = to_number(text.substr(at + 1, text.find('x', at) - at - 1)).value_or(1);
            picture.resolution = written >= 0.01 && written <= 100 ? written : 1;
        }
        return picture;
    }

    void read_flipbook(const Settings& flipbook) {
        const bool matches_life = lower_case(flipbook.text("framerate")) == "matchlife";
        const double rate = matches_life ? -1 : flipbook.number("framerate");
        PixiClip clip = {.rate = rate == 0 ? frame_rate : rate, .loops = flipbook.flag("loop")};
        for (const Entry& frame : items_of(flipbook.require("textures"), detail::limits::frames)) {
            const bool repeats = frame.kind == Entry::Kind::table;
            const auto count =
                static_cast<std::size_t>(repeats ? std::max(1, whole_count(table(frame).number("count"))) : 1);
            frames_ += count;
            if (frames_ > detail::limits::frames) {
                throw Refusal{Problem::too_large, fmt::format("more than {} frames", detail::limits::frames),
                              frame.place};
            }
            clip.frames.insert(clip.frames.end(), count, picture_of(repeats ? table(frame).require("texture") : frame));
        }
        if (!clip.frames.empty()) {
            config_.clips.push_back(clip);
        }
    }

    bool read_look_behavior(const std::string& type, const Settings& config) {
        if (type == "alpha" || type == "alphastatic") {
            config_.alpha = signal_of(config.require("alpha"));
        } else if (type == "scale") {
            config_.scale = signal_of(config.require("scale"));
            config_.scale_factor = {config.number("minMult", 1), 1};
        } else if (type == "scalestatic") {
            config_.scale_factor = span_of(config, "min", "max");
        } else if (type == "color" || type == "colorstatic") {
            config_.color = wash_of(config.require("color"), hex_color);
        } else if (type == "blendmode") {
            read_blend(config);
        } else if (type == "texturesingle") {
            config_.clips.push_back({{picture_of(config.require("texture"))}});
        } else if (type == "texturerandom" || type == "textureordered") {
            config_.in_turn = type == "textureordered";
            for (const Entry& name : items_of(config.require("textures"), detail::limits::list_entries)) {
                config_.clips.push_back({{picture_of(name)}});
            }
        } else if (type == "animatedsingle") {
            read_flipbook(table(config.require("anim")));
        } else if (type == "animatedrandom") {
            for (const Entry& flipbook : items_of(config.require("anims"), detail::limits::list_entries)) {
                read_flipbook(table(flipbook));
            }
        } else {
            return false;
        }
        return true;
    }

    void add_rotation(Span more) {
        config_.rotation = {config_.rotation.low + more.low, config_.rotation.high + more.high};
    }

    void read_acceleration(const Settings& owner, const Settings& vector) {
        config_.acceleration = {vector.number("x"), vector.number("y")};
        config_.max_speed = owner.number("maxSpeed");
    }

    bool read_motion_behavior(const std::string& type, const Settings& config) {
        if (type == "rotationstatic") {
            add_rotation(span_of(config, "min", "max"));
        } else if (type == "rotation") {
            add_rotation(span_of(config, "minStart", "maxStart"));
            config_.spin = span_of(config, "minSpeed", "maxSpeed");
            config_.spin_acceleration = config.number("accel");
        } else if (type == "norotation") {
            config_.fixed_rotation = config.number("rotation");
        } else if (type == "movespeedstatic") {
            config_.speed = flat(1);
            config_.speed_factor = span_of(config, "min", "max");
        } else if (type == "movespeed" || type == "movepath") {
            config_.speed = signal_of(config.require("speed"));
            config_.speed_factor = {config.number("minMult", 1), 1};
            config_.path = type == "movepath" ? config.find("path") : nullptr;
        } else if (type == "moveacceleration") {
            config_.speed = flat(1);
            config_.speed_factor = span_of(config, "minStart", "maxStart");
            config_.faces_velocity = config.flag("rotate");
            read_acceleration(config, config.table("accel"));
        } else if (type == "spawnburst") {
            config_.wave = {config.number("start"), config.number("spacing"), config.number("distance")};
        } else if (type == "spawnshape") {
            config.require("type");
            const int shape = config.choice("type", {"rect", "torus", "polygonalChain", "circle", "point"}, 4);
            if (shape == 4) {
                config.ignore({"data"});
            } else {
                read_shape(shape, config.find("data"), "radius", "innerRadius");
            }
        } else {
            return type == "spawnpoint";
        }
        return true;
    }

    void read_behavior(const Settings& behavior) {
        const std::string type = lower_case(behavior.text("type"));
        const Settings config = behavior.table("config");
        for (const std::string_view kind : {"alpha", "scale", "color", "move"}) {
            if (type.starts_with(kind) && !kinds_read_.insert(kind).second) {
                behavior.lose("type", fmt::format("several behaviours set the {}, and the last counts",
                                                  kind == "move" ? "speed" : kind));
            }
        }
        if (!read_look_behavior(type, config) && !read_motion_behavior(type, config)) {
            behavior.ignore({"config"});
            job_.log.lose(behavior.place(), "unknown behaviour " + in_quotes(behavior.text("type")) + " is left out",
                          Problem::unknown_name);
        }
    }

    void pass_over_old_form() const {
        for (const char* key : {"alpha",
                                "scale",
                                "color",
                                "speed",
                                "acceleration",
                                "maxSpeed",
                                "startRotation",
                                "noRotation",
                                "rotationSpeed",
                                "rotationAcceleration",
                                "blendMode",
                                "orderedArt",
                                "spawnType",
                                "spawnRect",
                                "spawnCircle",
                                "spawnPolygon",
                                "particleSpacing",
                                "angleStart",
                                "minimumScaleMultiplier",
                                "minimumSpeedMultiplier"}) {
            if (root_.find(key) != nullptr) {
                root_.ignore({key});
                job_.log.note("the old keys beside \"behaviors\" are not used, as in PixiJS");
            }
        }
    }

    // The editor's own library takes 0 for 1.
    Span old_factor(const Entry& curve, std::string_view key) const {
        const double outer = root_.number(key, 1);
        const double least = curve.kind == Entry::Kind::table ? table(curve).number(key, outer) : outer;
        return {least == 0 ? 1 : least, 1};
    }

    void read_old_look() {
        if (const Entry* const alpha = root_.find("alpha")) {
            config_.alpha = signal_of(*alpha);
        }
        if (const Entry* const scale = root_.find("scale")) {
            config_.scale = signal_of(*scale);
            config_.scale_factor = old_factor(*scale, "minimumScaleMultiplier");
        }
        if (const Entry* const color = root_.find("color")) {
            config_.color = wash_of(*color, hex_color);
        }
        read_blend(root_);
        config_.in_turn = root_.flag("orderedArt");
    }

    void read_old_motion() {
        if (const Entry* const speed = root_.find("speed")) {
            config_.speed = signal_of(*speed);
            config_.speed_factor = old_factor(*speed, "minimumSpeedMultiplier");
        }
        config_.rotation = span_of(root_.table("startRotation"), "min", "max");
        config_.spin = span_of(root_.table("rotationSpeed"), "min", "max");
        config_.spin_acceleration = root_.number("rotationAcceleration");
        config_.fixed_rotation = root_.flag("noRotation") ? std::optional(0.0) : std::nullopt;
        read_acceleration(root_, root_.table("acceleration"));
        const Entry* const path = root_.table("extraData").find("path");
        if (config_.acceleration == VectorValue()) {
            config_.max_speed = 0;
            config_.path = path;
        } else {
            config_.speed = flat(config_.speed.at(0));
            config_.faces_velocity = !config_.fixed_rotation;
        }
    }

    void read_old_shape() {
        const int type = root_.choice("spawnType", {"point", "rect", "circle", "ring", "burst", "polygonalChain"});
        if (type == 1) {
            read_shape(0, root_.find("spawnRect"), "", "");
        } else if (type == 2 || type == 3) {
            read_shape(1, root_.find("spawnCircle"), "r", type == 3 ? "minR" : "");
            config_.launches_outward = type == 3;
        } else if (type == 4) {
            config_.wave = {root_.number("angleStart"), root_.number("particleSpacing")};
        } else if (type == 5) {
            read_shape(2, root_.find("spawnPolygon"), "", "");
        }
        // Editors keep the settings of the shapes that are not chosen.
        root_.ignore({"spawnRect", "spawnCircle", "spawnPolygon", "angleStart", "particleSpacing"});
    }

    const Settings& root_;
    Job& job_;
    Signal ease_;
    PixiConfig config_;
    std::size_t frames_ = 0;
    std::set<std::string_view> kinds_read_;
};

} // namespace

PixiConfig read_pixi_config(const Settings& root, Job& job) {
    return ConfigReader(root, job).run();
}

} // namespace motes::importing
