#include "godot/effect_format.hpp"

#include "godot/effect_resource.hpp"

#include <motes/io.hpp>

namespace motes::godot {
namespace {

ObjectId format_loader = {};
ObjectId format_saver = {};

Variant extensions() {
    return Variant::list(Type::strings, std::array{Variant("toml")});
}

// A project may have other TOML files. A broken effect is still an effect.
bool is_an_effect(const Variant& path) {
    if (path.call("get_extension").call("to_lower").text() != "toml") {
        return false;
    }
    const std::string text = read_project_file(path.text()).value_or("");
    return text.find("[[emitter") != std::string::npos || parse_effect(text);
}

Variant dependencies_of(const std::string& path) {
    FileWatch watch;
    const LoadOptions options = {.reader = [&](const std::string& other) { return watch.read(other); }};
    static_cast<void>(load_effect_text(read_project_file(path).value_or(""), path, options));
    const std::vector<std::string> paths = watch.paths();
    return Variant::list(Type::strings, std::vector<Variant>(paths.begin(), paths.end()));
}

ClassDef loader_def() {
    ClassBuilder<Native> it("MotesEffectLoader", "ResourceFormatLoader");
    const Slot path = {Type::string, "path"};
    it.method("_get_recognized_extensions", {}, Slot{Type::strings}, [](Native&, Arguments) { return extensions(); });
    it.method("_handles_type", {{Type::name}}, Slot{Type::boolean}, [](Native&, Arguments given) {
        return Variant(given[0].text() == "MotesEffect" || given[0].text() == "Resource");
    });
    it.method("_get_resource_type", {path}, Slot{Type::string},
              [](Native&, Arguments given) { return Variant(is_an_effect(given[0]) ? "MotesEffect" : ""); });
    it.method("_get_dependencies", {path}, Slot{Type::strings},
              [](Native&, Arguments given) { return dependencies_of(given[0].text()); });
    // A broken file loads too, so that its scenes still open, and play it as soon as it is mended.
    it.method("_load", {path}, Slot{}, [](Native&, Arguments given) {
        if (!call_static("FileAccess", "file_exists", given[0]).as<bool>()) {
            constexpr int file_not_found = 7;
            return Variant(file_not_found);
        }
        Variant resource = instantiate("MotesEffect");
        Native::of<EffectResource>(resource.object())->set_file(given[0].text());
        return resource;
    });
    return it;
}

ClassDef saver_def() {
    ClassBuilder<Native> it("MotesEffectSaver", "ResourceFormatSaver");
    const Slot resource = {Type::object, "resource", "Resource"};
    it.method("_recognize", {resource}, Slot{Type::boolean},
              [](Native&, Arguments given) { return Variant(given[0].object().is("MotesEffect")); });
    it.method("_get_recognized_extensions", {resource}, Slot{Type::strings},
              [](Native&, Arguments given) { return given[0].object().is("MotesEffect") ? extensions() : Variant(); });
    it.method("_save", {resource, {Type::string, "path"}}, Slot{Type::integer}, [](Native&, Arguments given) {
        constexpr int cannot_write = 13;
        return Variant(Native::of<EffectResource>(given[0].object())->save(given[1].text()) ? 0 : cannot_write);
    });
    return it;
}

} // namespace

void add_effect_format() {
    register_class(loader_def());
    register_class(saver_def());
    const Variant loader = instantiate("MotesEffectLoader");
    const Variant saver = instantiate("MotesEffectSaver");
    Object::singleton("ResourceLoader").call("add_resource_format_loader", loader);
    Object::singleton("ResourceSaver").call("add_resource_format_saver", saver, true);
    format_loader = loader.object().id();
    format_saver = saver.object().id();
}

void remove_effect_format() {
    Object::singleton("ResourceLoader").call("remove_resource_format_loader", Object::of(format_loader));
    Object::singleton("ResourceSaver").call("remove_resource_format_saver", Object::of(format_saver));
}

} // namespace motes::godot
