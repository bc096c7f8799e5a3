// Telling the formats apart.
#include "import/formats.hpp"

#include "import/common/json.hpp"
#include "import/common/xml.hpp"
#include "import/designer/designer.hpp"
#include "import/godot/godot.hpp"
#include "import/libgdx/libgdx.hpp"
#include "import/libgdx/parser.hpp"
#include "import/pixi/pixi.hpp"
#include "import/pixi/sheet.hpp"

#include <fmt/format.h>

namespace motes {
namespace importing {
namespace {

enum class Syntax : std::uint8_t {
    unknown,
    xml,
    json,
    libgdx,
    godot,
    binary_plist,
    binary_godot,
    unity,
    defold,
    libgdx_3d
};

Syntax syntax_of(std::string_view bytes) {
    const std::string head = lower_case(trimmed(detail::without_byte_order_mark(bytes)).substr(0, 4096));
    std::string_view start = head;
    while (start.starts_with(';') || start.starts_with("//") || start.starts_with("/*")) {
        const std::string_view closer = start.starts_with("/*") ? "*/" : "\n";
        const std::size_t end = start.find(closer, 1);
        if (end == std::string_view::npos) { // Only JSON is known to open with so long a comment.
            return start.starts_with(';') ? Syntax::unknown : Syntax::json;
        }
        start = trimmed(start.substr(end + closer.size()));
    }
    const std::string_view second_line = trimmed(start.substr(std::min(start.size(), start.find_first_of("\r\n"))));
    const auto is_delay = [](std::string_view line) {
        return line.starts_with('-') && trimmed(line.substr(1)).starts_with("delay");
    };
    if (is_delay(start) || is_delay(second_line)) {
        return Syntax::libgdx;
    }
    const std::string words = normalized(start.substr(0, 200));
    if (start.starts_with("%yaml") && head.find("unity3d.com") != std::string::npos) {
        return Syntax::unity;
    }
    if (start.starts_with("emitters") && trimmed(start.substr(8)).starts_with('{')) {
        return Syntax::defold;
    }
    if (start.starts_with('{') && words.find("unique") < 3) {
        return Syntax::libgdx_3d;
    }
    if (start.starts_with('{') || (start.starts_with('[') && trimmed(start.substr(1)).starts_with('{'))) {
        return Syntax::json;
    }
    return start.starts_with('<')                                   ? Syntax::xml
           : start.starts_with("[gd_")                              ? Syntax::godot
           : bytes.starts_with("bplist")                            ? Syntax::binary_plist
           : bytes.starts_with("RSRC") || bytes.starts_with("RSCC") ? Syntax::binary_godot
                                                                    : Syntax::unknown;
}

[[noreturn]] void refuse(std::string message) {
    throw Refusal{Problem::unsupported, std::move(message)};
}

// Returns the name of the format.
std::string import_tree(const Entry& root, Syntax syntax, Job& job) {
    const std::vector<const Entry*> tables =
        find_tables(root, [](const Entry& table) { return is_designer_effect(table) || is_pixi_effect(table); });
    if (tables.empty() && root.peek("frames") != nullptr) {
        refuse(syntax == Syntax::xml ? "this is a sprite atlas, not a particle effect"
                                     : "this is a sprite sheet, not a particle effect; give it with --texture");
    }
    if (tables.empty()) {
        refuse(syntax == Syntax::xml
                   ? "this is no particle effect: it has no maxParticles"
                   : "this JSON file is no PixiJS particle effect: it has no lifetime, or none of the other settings");
    }
    if (tables[0] != &root) {
        job.log.lose(tables[0]->place, "the file holds more than an effect's own settings, and the rest is left out",
                     Problem::unknown_key);
    }
    for (const Entry* table : tables) {
        (is_designer_effect(*table) ? import_designer : import_pixi)(*table, job);
    }
    return is_designer_effect(*tables[0]) ? "Particle Designer" : "PixiJS";
}

} // namespace

std::string import_bytes(std::string_view bytes, Job& job) {
    if (bytes.size() > limits::source_bytes) {
        throw Refusal{Problem::too_large, fmt::format("the file is over {} MiB", limits::source_bytes >> 20U)};
    }
    const std::string_view text = detail::without_byte_order_mark(bytes);
    switch (const Syntax syntax = syntax_of(bytes)) {
    case Syntax::xml: return import_tree(parse_xml(text), syntax, job);
    case Syntax::json: return import_tree(parse_json(text), syntax, job);
    case Syntax::libgdx: import_libgdx(parse_libgdx(text), job); return "libGDX";
    case Syntax::godot: import_godot(text, job); return "Godot";
    case Syntax::binary_plist: refuse("this is a binary property list; convert it with: plutil -convert xml1");
    case Syntax::binary_godot: refuse("this is a binary Godot file; save the scene as .tscn");
    case Syntax::unity: refuse("this is a file of Unity, whose particles cannot be imported");
    case Syntax::defold: refuse("this is an effect of Defold, whose particles cannot be imported");
    case Syntax::libgdx_3d: refuse("this is a 3D effect of libGDX, and only its 2D effects can be imported");
    case Syntax::unknown: break;
    }
    refuse(trimmed(text).empty() ? "the file is empty"
           : text.substr(0, 4).find('\0') != std::string_view::npos
               ? "this is UTF-16, or no text at all; save it as UTF-8"
           : text.find("[[emitter]]") != std::string_view::npos
               ? "this is a motes effect already"
               : "this is no Particle Designer, libGDX, PixiJS or Godot effect");
}

} // namespace importing

bool is_foreign_file(std::string_view bytes) {
    return importing::syntax_of(bytes) != importing::Syntax::unknown;
}

} // namespace motes
