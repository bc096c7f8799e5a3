// What Godot calls when it loads the library.
#include "godot/editor.hpp"
#include "godot/effect_format.hpp"
#include "godot/particles_node.hpp"
#include "godot/scene.hpp"
#include "godot/stage.hpp"

#ifdef _WIN32
#define MOTES_GODOT_EXPORT __declspec(dllexport)
#else
#define MOTES_GODOT_EXPORT __attribute__((visibility("default")))
#endif

namespace motes::godot {
namespace {

void start_level(void* /*data*/, GDExtensionInitializationLevel level) {
    if (level == GDEXTENSION_INITIALIZATION_SCENE) {
        register_class(EffectResource::class_def());
        register_class(ParticlesNode::class_def());
        if (!is_in_editor()) { // It would be offered there as a node to add.
            register_class(Jumps::watcher_class());
        }
        add_effect_format();
    } else if (level == GDEXTENSION_INITIALIZATION_EDITOR) {
        add_editor_plugin();
    }
}

void end_level(void* /*data*/, GDExtensionInitializationLevel level) {
    if (level == GDEXTENSION_INITIALIZATION_SCENE) {
        Stage::close();
        remove_effect_format();
        unregister_classes_from("MotesEffect");
    } else if (level == GDEXTENSION_INITIALIZATION_EDITOR) {
        remove_editor_plugin();
    }
}

} // namespace
} // namespace motes::godot

extern "C" MOTES_GODOT_EXPORT GDExtensionBool motes_godot_init(GDExtensionInterfaceGetProcAddress find,
                                                               GDExtensionClassLibraryPtr library,
                                                               GDExtensionInitialization* initialization) {
    using namespace motes::godot;
    api.library = library;
    *initialization = {GDEXTENSION_INITIALIZATION_SCENE, nullptr, start_level, end_level};
    return api.load(find) ? 1 : 0;
}
