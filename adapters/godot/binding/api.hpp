// The functions of Godot's C interface that the addon uses. All are in Godot 4.4.
#pragma once

#include <gdextension_interface.h>

namespace motes::godot {

// clang-format off
#define MOTES_GODOT_FUNCTIONS(F) \
    F(callable_custom_create2, CallableCustomCreate2) \
    F(classdb_construct_object2, ClassdbConstructObject2) \
    F(classdb_get_method_bind, ClassdbGetMethodBind) \
    F(classdb_register_extension_class4, ClassdbRegisterExtensionClass4) \
    F(classdb_register_extension_class_method, ClassdbRegisterExtensionClassMethod) \
    F(classdb_register_extension_class_property, ClassdbRegisterExtensionClassProperty) \
    F(classdb_register_extension_class_signal, ClassdbRegisterExtensionClassSignal) \
    F(classdb_unregister_extension_class, ClassdbUnregisterExtensionClass) \
    F(editor_add_plugin, EditorAddPlugin) \
    F(editor_remove_plugin, EditorRemovePlugin) \
    F(get_library_path, GetLibraryPath) \
    F(get_variant_from_type_constructor, GetVariantFromTypeConstructor) \
    F(get_variant_to_type_constructor, GetVariantToTypeConstructor) \
    F(global_get_singleton, GlobalGetSingleton) \
    F(image_ptrw, ImagePtrw) \
    F(object_destroy, ObjectDestroy) \
    F(object_get_instance_binding, ObjectGetInstanceBinding) \
    F(object_get_instance_from_id, ObjectGetInstanceFromId) \
    F(object_get_instance_id, ObjectGetInstanceId) \
    F(object_method_bind_call, ObjectMethodBindCall) \
    F(object_method_bind_ptrcall, ObjectMethodBindPtrcall) \
    F(object_set_instance, ObjectSetInstance) \
    F(object_set_instance_binding, ObjectSetInstanceBinding) \
    F(packed_byte_array_operator_index, PackedByteArrayOperatorIndex) \
    F(packed_color_array_operator_index, PackedColorArrayOperatorIndex) \
    F(packed_float32_array_operator_index, PackedFloat32ArrayOperatorIndex) \
    F(packed_int32_array_operator_index, PackedInt32ArrayOperatorIndex) \
    F(packed_vector2_array_operator_index, PackedVector2ArrayOperatorIndex) \
    F(print_error, PrintError) \
    F(print_warning, PrintWarning) \
    F(ref_set_object, RefSetObject) \
    F(string_name_new_with_utf8_chars_and_len, StringNameNewWithUtf8CharsAndLen) \
    F(string_new_with_utf8_chars_and_len2, StringNewWithUtf8CharsAndLen2) \
    F(string_operator_index_const, StringOperatorIndexConst) \
    F(string_to_utf8_chars, StringToUtf8Chars) \
    F(variant_call, VariantCall) \
    F(variant_can_convert_strict, VariantCanConvertStrict) \
    F(variant_construct, VariantConstruct) \
    F(variant_destroy, VariantDestroy) \
    F(variant_get, VariantGet) \
    F(variant_get_object_instance_id, VariantGetObjectInstanceId) \
    F(variant_get_ptr_constructor, VariantGetPtrConstructor) \
    F(variant_get_ptr_destructor, VariantGetPtrDestructor) \
    F(variant_get_type, VariantGetType) \
    F(variant_new_copy, VariantNewCopy) \
    F(variant_set, VariantSet) \
    F(variant_stringify, VariantStringify)
// clang-format on

struct Api {
#define MOTES_DECLARE(name, type) GDExtensionInterface##type name = nullptr;
    MOTES_GODOT_FUNCTIONS(MOTES_DECLARE)
#undef MOTES_DECLARE
    GDExtensionInterfaceGetVariantGetInternalPtrFunc variant_get_ptr_internal_getter = nullptr;
    GDExtensionsInterfaceEditorHelpLoadXmlFromUtf8Chars editor_help_load_xml_from_utf8_chars = nullptr; ///< Or null.
    GDExtensionClassLibraryPtr library = nullptr;

    /// Returns false if this Godot lacks one.
    bool load(GDExtensionInterfaceGetProcAddress find) {
        const auto get = [find]<class Function>(Function& function, const char* name) {
            function = reinterpret_cast<Function>(find(name));
            return function != nullptr;
        };
        get(editor_help_load_xml_from_utf8_chars, "editor_help_load_xml_from_utf8_chars");
#define MOTES_FIND(name, type) &&get(name, #name)
        return get(variant_get_ptr_internal_getter, "variant_get_ptr_internal_getter")
            MOTES_GODOT_FUNCTIONS(MOTES_FIND);
#undef MOTES_FIND
    }
};

inline Api api;

} // namespace motes::godot
