#include "sim/reference.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <tuple>

namespace motes::reference {
namespace {

constexpr double radians = std::numbers::pi / 180;

// Random numbers, as docs/architecture.md describes them.

std::uint64_t absorb(std::uint64_t state, std::uint64_t word) {
    std::uint64_t x = (state ^ word) + 0x9E3779B97F4A7C15;
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9;
    x = (x ^ x >> 27) * 0x94D049BB133111EB;
    return x ^ x >> 31;
}

std::uint32_t hash_name(std::uint64_t state, const std::string& name) {
    for (const char c : name) {
        state = absorb(state, static_cast<unsigned char>(c));
    }
    return static_cast<std::uint32_t>(absorb(state, name.size()) >> 32);
}

// Reads settings for one particle, or for one cycle of the emitter.
struct Reader {
    const EffectDef& effect;
    std::uint32_t run_seed;
    std::uint32_t id;
    double progress = 0;

    double random(const std::string& key) const {
        std::uint32_t x = id * 0x9E3779B1 + run_seed;
        x = (x ^ x >> 16) * 0x85EBCA6B;
        x = (x ^ x >> 13) * 0xC2B2AE35;
        x = ((x ^ x >> 16) ^ hash_name(0, key)) * 0x85EBCA6B;
        return ((x ^ x >> 15) * 0xC2B2AE35 >> 8) / 16777216.0;
    }

    ParamValue param(const std::string& name) const {
        return std::find_if(effect.params.begin(), effect.params.end(), [&](auto& p) { return p.name == name; })->value;
    }

    double number(const Number& n) const {
        if (n.param.ends_with(".x") || n.param.ends_with(".y")) {
            const Vec2 vector = std::get<Vec2>(param(n.param.substr(0, n.param.size() - 2)));
            return n.param.back() == 'x' ? vector.x : vector.y;
        }
        return n.param.empty() ? n.value : std::get<double>(param(n.param));
    }

    double choice(const Choice& c, const std::string& key) const {
        if (c.distribution == Distribution::between) {
            const auto [low, high] = std::minmax({number(c.numbers[0]), number(c.numbers[1])});
            return low + (high - low) * random(key);
        }
        const auto options = static_cast<double>(c.numbers.size());
        return number(c.numbers[options == 1 ? 0 : static_cast<std::size_t>(random(key) * options)]);
    }

    // The last key at or before `t`, the next, and the fraction of the way between them.
    template <class Keys>
    static auto around(const Keys& keys, double t) {
        std::size_t i = 0;
        while (i + 1 < keys.size() && keys[i + 1].time <= t) {
            ++i;
        }
        const std::size_t next = std::min(i + 1, keys.size() - 1);
        return std::tuple(keys[i], keys[next], next == i ? 0 : (t - keys[i].time) / (keys[next].time - keys[i].time));
    }

    double value(const Value& v, const std::string& key, double life_fraction) const {
        if (!v.curve) {
            return choice(v.base, key);
        }
        double shape = v.curve->over == Over::emitter ? progress : life_fraction;
        if (!v.curve->keys.empty()) {
            const auto [a, b, fraction] = around(v.curve->keys, shape);
            shape = std::lerp(a.value, b.value, fraction);
        }
        return choice(v.base, key) *
               std::lerp(choice(v.curve->from, key + ".from"), choice(v.curve->to, key + ".to"), shape);
    }

    double at_birth(const Value& v, const std::string& key) const { return value(v, key, progress); }

    Point vector(const auto& v, const std::string& key, double t = 0) const {
        return {value(v.x, key + ".x", t), value(v.y, key + ".y", t)};
    }

    double channel(const Ramp& ramp, std::size_t c, double life_fraction) const {
        const auto of = [&](const Swatch& s) {
            const Color color = !s.param.empty() ? std::get<Color>(param(s.param))
                                : s.index        ? effect.palette.at(static_cast<std::size_t>(*s.index))
                                                 : s.color;
            return std::array{color.r, color.g, color.b, color.a}.at(c) / 255.0;
        };
        const auto [a, b, fraction] = around(ramp.keys, ramp.over == Over::emitter ? progress : life_fraction);
        return std::lerp(of(a.color), of(b.color), ramp.stepped ? 0 : fraction);
    }

    double channel(const ColorValue& color, std::size_t c, double t) const {
        const double u = random("color");
        if (color.distribution == Distribution::between) {
            return std::lerp(channel(color.ramps[0], c, t), channel(color.ramps[1], c, t), u);
        }
        return channel(color.ramps[static_cast<std::size_t>(u * static_cast<double>(color.ramps.size()))], c, t);
    }
};

struct Birth {
    double time, progress;
};

std::vector<Birth> births_before(double end, const EmitterDef& def, const EffectDef& effect, std::uint32_t run_seed) {
    std::vector<Birth> births;
    double start = Reader{effect, run_seed, 0}.at_birth(def.delay, "delay");
    double integral = 0;
    double next = 0;
    for (std::uint32_t cycle = 0; start < end && (cycle == 0 || def.loop); ++cycle) {
        Reader reader = {effect, run_seed, cycle};
        const double length = def.duration ? reader.at_birth(*def.duration, "duration") : end;
        for (std::size_t i = 0; i < def.bursts.size(); ++i) {
            const std::string key = "bursts[" + std::to_string(i) + "]";
            const double time = reader.at_birth(def.bursts[i].time, key + ".time");
            const auto count = static_cast<std::size_t>(reader.at_birth(def.bursts[i].count, key + ".count"));
            births.insert(births.end(), time < length ? count : 0, {start + time, time / length});
        }
        constexpr int slices = 20000;
        for (int slice = 0; slice < slices; ++slice) {
            reader.progress = (slice + 0.5) / slices;
            const double amount = reader.at_birth(def.rate, "rate") * length / slices;
            while (amount > 0 && next < integral + amount) {
                const double progress = (slice + (next++ - integral) / amount) / slices;
                births.push_back({start + progress * length, progress});
            }
            integral += amount;
        }
        start += length;
    }
    std::stable_sort(births.begin(), births.end(), [](const Birth& a, const Birth& b) { return a.time < b.time; });
    std::erase_if(births, [&](const Birth& birth) { return birth.time >= end; });
    return births;
}

void launch(Particle& p, const EmitterDef& def, const Reader& read, const Source& source, double birth) {
    Point place = read.vector(def.offset, "offset");
    if (def.shape.type == ShapeType::ring) {
        place +=
            std::polar(read.at_birth(def.shape.radius, "shape.radius"), 360 * read.random("shape.angle") * radians);
    } else if (def.shape.type == ShapeType::box) {
        place += Point(read.at_birth(def.shape.width, "shape.width") * (read.random("shape.x") - 0.5),
                       read.at_birth(def.shape.height, "shape.height") * (read.random("shape.y") - 0.5));
    }
    const double direction = read.at_birth(def.direction.value_or(range(0, 360)), "direction") +
                             read.at_birth(def.spread, "spread") * (read.random("spread.place") - 0.5);
    const Point velocity = read.at_birth(def.speed, "speed") * std::polar(1.0, direction * radians);
    const Point stretch = read.vector(def.launch_scale, "launch_scale");
    const auto to_world = [&](Point local) {
        return (source.flip_x ? -std::conj(local) : local) * std::polar(source.scale, source.rotation * radians);
    };
    p.position = source.start + source.velocity * birth + to_world(place);
    p.velocity = to_world({velocity.real() * stretch.real(), velocity.imag() * stretch.imag()});
    p.rotation = read.at_birth(def.rotation, "rotation");
}

void fly(Particle& p, const EmitterDef& def, const Reader& read, const Source& source) {
    const auto acceleration = [&](double age, Point velocity) {
        return source.scale * read.vector(def.gravity, "gravity", age / p.life) -
               read.value(def.drag, "drag", age / p.life) * velocity;
    };
    constexpr int steps = 200;
    const double h = p.age / steps;
    for (int n = 0; n < steps; ++n) {
        const Point k1 = acceleration(n * h, p.velocity);
        const Point k2 = acceleration((n + 0.5) * h, p.velocity + k1 * (h / 2));
        const Point k3 = acceleration((n + 0.5) * h, p.velocity + k2 * (h / 2));
        const Point k4 = acceleration((n + 1) * h, p.velocity + k3 * h);
        p.position += h * (p.velocity + (k1 + k2 + k3) * (h / 6));
        p.velocity += (k1 + 2.0 * k2 + 2.0 * k3 + k4) * (h / 6);
        p.rotation += h * read.value(def.spin, "spin", (n + 0.5) * h / p.life);
    }
    const Point drift = source.scale * read.vector(def.drift, "drift");
    p.position += drift * p.age;
    p.velocity += drift;
    p.rotation = source.rotation + (source.flip_x ? -p.rotation : p.rotation);

    const double t = p.age / p.life;
    const double phase = read.value(def.wobble.phase, "wobble.phase", t) * radians;
    const double angle = 360 * read.value(def.wobble.frequency, "wobble.frequency", t) * p.age * radians + phase;
    p.position +=
        source.scale * read.vector(def.wobble.amplitude, "wobble.amplitude", t) * (std::sin(angle) - std::sin(phase));
}

} // namespace

std::vector<Particle> simulate(const EffectDef& effect, const Source& source, double time) {
    const EmitterDef& def = effect.emitters.at(0);
    const std::uint32_t run_seed = hash_name(absorb(0, source.seed), def.name.empty() ? "0" : def.name);
    std::vector<Particle> particles;
    std::uint32_t id = 0;
    for (const Birth& birth : births_before(time, def, effect, run_seed)) {
        const Reader read = {effect, run_seed, id, birth.progress};
        Particle p;
        p.id = id++;
        p.age = time - birth.time;
        p.life = read.at_birth(def.life, "life");
        if (p.age >= p.life) {
            continue;
        }
        launch(p, def, read, source, birth.time);
        fly(p, def, read, source);
        const double t = p.age / p.life;
        p.size = source.scale * read.value(def.size.value_or(1), "size", t);
        for (std::size_t c = 0; c < 4; ++c) {
            p.color.at(c) = read.channel(def.color, c, t);
        }
        p.color[3] *= read.value(def.alpha, "alpha", t);
        particles.push_back(p);
    }
    return particles;
}

} // namespace motes::reference
