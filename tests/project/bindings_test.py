"""Each function of the C headers is bound in Lua and in JavaScript, or is left out for a reason that is given here."""
import re
import unittest

from command import ROOT

WATCHER = "motes_watcher_create motes_watcher_destroy motes_watcher_get_effect motes_watcher_poll"

LEFT_OUT_OF_BOTH = {
    "It draws through a C game's callbacks, and each binding has a renderer of its own.": """
        motes_loader_add_readable_texture motes_renderer_create motes_renderer_destroy motes_renderer_draw
        motes_renderer_draw_list motes_renderer_get_view motes_renderer_set_material""",
    "It is a library of its own, and a game ships what `motes import` writes.": "motes_import motes_imported_destroy",
}

LEFT_OUT_OF_LUA = {
    **LEFT_OUT_OF_BOTH,
    "iOS allows no callbacks, so the module hands over the files itself.": "motes_loader_set_reader",
    "It reads through a callback. The module's Watcher compares the files itself.": WATCHER,
    "They write through a callback. The module gives frames as ImageData, and `motes render` writes files.":
        "motes_write_apng motes_write_sheet",
    "LÖVE decodes a PNG to an ImageData, which the module takes.": "motes_loader_add_png",
    "It is for the editor.": "motes_effect_keys",
    "The module draws the list itself, by whole calls and with shaders in LÖVE's dialect.":
        "motes_draw_list_get_batch motes_gpu_shader_source",
    "love.graphics is the canvas, and baking draws in software.": """
        motes_canvas_clear motes_canvas_create motes_canvas_destroy motes_canvas_draw motes_canvas_draw_blur
        motes_canvas_draw_blurred motes_canvas_draw_slice motes_canvas_get_row motes_canvas_set_clip
        motes_canvas_to_image""",
}

LEFT_OUT_OF_JAVASCRIPT = {
    **LEFT_OUT_OF_BOTH,
    "A page has no disk to read or to watch.": "motes_load_effect " + WATCHER,
    "Effect.builtin loads the effect's text instead.": "motes_load_builtin_effect",
    "It reads files through a callback.": "motes_loader_get_wanted_file motes_loader_set_file",
    "They do for an interpreter what JavaScript does itself, or what WebGL has no need of.": """
        motes_bleed_edges motes_blur_copy_region motes_draw_list_get_call motes_fill_quad_indices
        motes_loader_add_read_back motes_unpremultiply""",
    "Not offered: a bake gives only an APNG or a sheet.": "motes_animation_draw_frames",
    "Not offered: a Canvas draws a blur only together with its list.": "motes_canvas_draw_blur",
}


def declared(header):
    return set(re.findall(r"^MOTES_API .*?(motes_\w+)\(", header, re.M))


def bound_in_lua(text):
    return set(re.findall(r"\bC\.(motes_\w+)", re.sub(r"--.*", "", text)))


def bound_in_javascript(text):
    return set(re.findall(r"\bc\.(motes_\w+)", re.sub(r"(?s:/\*.*?\*/)|//.*", "", text)))


def complaints(functions, bound, left_out):
    listed = [name for names in left_out.values() for name in names.split()]
    return sorted([*(f"{name} is neither bound nor listed as left out" for name in functions - bound - set(listed)),
                   *(f"{name} is listed as left out, but is bound" for name in bound & set(listed)),
                   *(f"{name} is in no header" for name in (bound | set(listed)) - functions),
                   *(f"{name} is listed twice" for name in set(listed) if listed.count(name) > 1)])


def text_of(folder, pattern, but=()):
    return "\n".join(path.read_text("utf-8") for path in (ROOT / folder).rglob(pattern) if path.name not in but)


class Bindings(unittest.TestCase):
    functions = declared(text_of("include", "*.h"))

    def test_lua(self):
        # binary.lua calls the system, under aliases.
        bound = bound_in_lua(text_of("adapters/love", "*.lua", but=["binary.lua"]))
        self.assertEqual(complaints(self.functions, bound, LEFT_OUT_OF_LUA), [])

    def test_javascript(self):
        bound = bound_in_javascript(text_of("web/engine/src", "*.ts"))
        self.assertEqual(complaints(self.functions, bound, LEFT_OUT_OF_JAVASCRIPT), [])

    def test_the_check_finds_each_kind_of_fault_and_no_comment_counts(self):
        functions = declared("".join(f"MOTES_API const char* motes_{it}(void);\n" for it in "abcd"))
        for bound in (bound_in_lua("C.motes_a() -- C.motes_b\nf(C.motes_c, C.motes_typo)"),
                      bound_in_javascript("c.motes_a(); // c.motes_b\n/*\nc.motes_b */ f(c.motes_c, c.motes_typo);")):
            self.assertEqual(complaints(functions, bound, {"one": "motes_c motes_d", "two": "motes_d motes_gone"}), [
                "motes_b is neither bound nor listed as left out", "motes_c is listed as left out, but is bound",
                "motes_d is listed twice", "motes_gone is in no header", "motes_typo is in no header"])


if __name__ == "__main__":
    unittest.main()
