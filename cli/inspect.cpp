// The commands that print what an effect is, or what it comes to.
#include "commands.hpp"
#include "loading.hpp"
#include "scene.hpp"

#include <fmt/format.h>

namespace motes::cli {
namespace {

// Quoted where CSV needs it, and marked where a spreadsheet would take it for a formula.
std::string csv_text(std::string_view text) {
    std::string cell = text.find_first_of("=+-@\t\r") == 0 ? "'" : "";
    for (const char c : text) {
        cell += c == '"' ? "\"\"" : std::string(1, c);
    }
    return cell.find_first_of(",\"\r\n") == std::string::npos ? cell : '"' + cell + '"';
}

template <class Print>
void print_at_time(const std::string& effect, const SceneFlags& flags, const Print& print) {
    Scene scene(open_effect(effect, flags), flags);
    scene.run_to(flags.time.value_or(0));
    print(scene.world());
}

} // namespace

void list() {
    for (const BuiltinEffect& effect : builtin_effects()) {
        fmt::print("{:<14} {}\n", effect.name, value_or_throw(parse_effect(effect.text)).description);
    }
}

void check(const std::vector<std::string>& effects, const SceneFlags& flags) {
    Diagnostics diagnostics;
    bool failed = false;
    for (const std::string& name : effects) {
        const Result<Effect> effect = find_effect(name, flags);
        diagnostics.insert(diagnostics.end(), effect.diagnostics().begin(), effect.diagnostics().end());
        failed = failed || !effect || (flags.import_options.strict && !effect.diagnostics().empty());
    }
    if (failed) {
        throw BadInput(diagnostics);
    }
    fmt::print(stderr, "{}", to_string(diagnostics));
}

void dump(const std::string& effect, const SceneFlags& flags) {
    print_at_time(effect, flags, [](const World& world) {
        fmt::print("emitter,id,x,y,vx,vy,age,life,width,height,rotation,r,g,b,a\n");
        for (const Particle& p : world.particles()) {
            fmt::print("{},{},{},{},{},{},{},{},{},{},{},{},{},{},{}\n", csv_text(p.emitter), p.id, p.position.x,
                       p.position.y, p.velocity.x, p.velocity.y, p.age, p.life, p.width, p.height, p.rotation, p.r, p.g,
                       p.b, p.a);
        }
    });
}

void hash(const std::string& effect, const SceneFlags& flags) {
    print_at_time(effect, flags, [](const World& world) { fmt::print("{:016x}\n", world.hash()); });
}

} // namespace motes::cli
