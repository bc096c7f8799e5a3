#include "godot/editor.hpp"

#include "godot/binding/classes.hpp"
#include "godot/project_files.hpp"

#include <motes/import.hpp>

namespace motes::godot {
namespace {

constexpr std::string_view plugin_class = "MotesEditorPlugin";

// The library is in its bin/.
std::string addon_folder() {
    const String library;
    api.get_library_path(api.library, library.get());
    const Variant path =
        Object::singleton("ProjectSettings").call("localize_path", Variant(Type::string, library.get()));
    return path.call("get_base_dir").call("get_base_dir").text();
}

// Its menus and dialogs are in GDScript.
class EditorPlugin : public Native {
public:
    using Native::Native;

    void notify(int what) override {
        constexpr int ready = 13;
        if (what == ready) {
            const Variant script =
                Object::singleton("ResourceLoader").call("load", addon_folder() + "/editor/plugin.gd");
            object.call("add_child", script.call("new"));
        }
    }
};

// Gives the `text` of an effect file, its `images` by name, and its `warnings`; or else an `error`.
Variant import_scene(Arguments given) {
    const auto is_free = [folder = given[1].text()](const std::string& name, const Image& image) {
        const Result<std::string> bytes = read_project_file(folder + "/" + name);
        const Image there = bytes ? parse_png(bytes.value()).value_or({}) : image;
        return there.width == image.width && there.pixels == image.pixels;
    };
    const Result<ImportedEffect> imported = import_effect(given[0].text(), {.accepts_name = is_free});
    Variant result = Variant::empty(Type::dictionary);
    std::vector<Variant> messages;
    for (const Diagnostic& diagnostic : imported.diagnostics()) {
        messages.emplace_back(diagnostic.message);
    }
    if (!imported) {
        result.set("error", messages.at(0));
        return result;
    }
    Variant images = Variant::empty(Type::dictionary);
    for (const auto& [name, image] : imported.value().images) {
        constexpr int rgba8 = 5;
        const std::string_view bytes(reinterpret_cast<const char*>(image.pixels.data()),
                                     image.pixels.size() * sizeof(Color));
        images.set(name, call_static("Image", "create_from_data", image.width, image.height, false, rgba8,
                                     Variant::of_bytes(bytes)));
    }
    result.set("text", to_toml(imported.value()));
    result.set("images", images);
    result.set("warnings", Variant::list(Type::strings, messages));
    return result;
}

void load_help() {
    for (const char* const name : {"MotesEffect", "MotesParticles2D"}) {
        const Result<std::string> xml = read_project_file(addon_folder() + "/doc/" + name + ".xml");
        if (xml && api.editor_help_load_xml_from_utf8_chars != nullptr) {
            api.editor_help_load_xml_from_utf8_chars(xml.value().c_str());
        }
    }
}

} // namespace

void add_editor_plugin() {
    ClassBuilder<EditorPlugin> it(std::string(plugin_class), "EditorPlugin");
    it.function("import_scene", {{Type::string, "scene_file"}, {Type::string, "folder"}}, Slot{Type::dictionary},
                import_scene);
    register_class(std::move(it));
    api.editor_add_plugin(Name(plugin_class).get());
    load_help();
}

void remove_editor_plugin() {
    api.editor_remove_plugin(Name(plugin_class).get());
    unregister_classes_from(plugin_class);
}

} // namespace motes::godot
