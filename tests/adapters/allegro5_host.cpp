// It needs an X display.
#include "fixture.hpp"

#include <motes/allegro5.hpp>

#include <allegro5/allegro.h>
#include <allegro5/allegro_primitives.h>

// The linker sends these three through here, to be counted.
// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" {
decltype(al_draw_indexed_prim) __real_al_draw_indexed_prim;
decltype(al_create_bitmap) __real_al_create_bitmap;
decltype(al_destroy_bitmap) __real_al_destroy_bitmap;

int __wrap_al_draw_indexed_prim(const void* vertices, const ALLEGRO_VERTEX_DECL* layout, ALLEGRO_BITMAP* texture,
                                const int* indices, int count, int type) {
    ++motes::test::tally.draws;
    return __real_al_draw_indexed_prim(vertices, layout, texture, indices, count, type);
}

ALLEGRO_BITMAP* __wrap_al_create_bitmap(int width, int height) {
    ++motes::test::tally.textures_made;
    return __real_al_create_bitmap(width, height);
}

void __wrap_al_destroy_bitmap(ALLEGRO_BITMAP* bitmap) {
    ++motes::test::tally.textures_freed;
    __real_al_destroy_bitmap(bitmap);
}
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

namespace motes::test {
namespace {

// Calls `work(y, row)` for each of a bitmap's rows.
template <class Work>
void for_each_row(ALLEGRO_BITMAP* bitmap, int access, const Work& work) {
    const ALLEGRO_LOCKED_REGION* const locked = al_lock_bitmap(bitmap, ALLEGRO_PIXEL_FORMAT_ABGR_8888_LE, access);
    for (std::ptrdiff_t y = 0; y < al_get_bitmap_height(bitmap); ++y) {
        work(y, reinterpret_cast<Color*>(static_cast<char*>(locked->data) + y * locked->pitch));
    }
    al_unlock_bitmap(bitmap);
}

// Its adapter outlives Allegro.
class Allegro5Host : public FragileHost {
public:
    explicit Allegro5Host(int display_flags) : display_flags_(display_flags) {
        start();
        adapter_.set_log(hear);
    }
    Allegro5Host(const Allegro5Host&) = delete;
    ~Allegro5Host() override {
        al_hold_bitmap_drawing(false);
        al_uninstall_system();
    }

    void lose_context() override {
        al_uninstall_system();
        start();
    }
    // Once with only the display, whose bitmaps Allegro keeps in memory meanwhile.
    void lose_context_and_keep_adapter() override {
        std::exchange(has_lost_display_, true) ? al_uninstall_system() : al_destroy_display(al_get_current_display());
        start();
    }
    void replace_adapter() override {
        adapter_ = Allegro5Renderer();
        adapter_.set_log(hear);
    }

    void clear(Color color) override { al_clear_to_color(al_map_rgba(color.r, color.g, color.b, color.a)); }

    Diagnostics draw_blurred(const DrawList& list, const Blur& blur) override { return adapter_.draw(list, blur); }
    Diagnostics draw(const DrawList& list) override { return adapter_.draw(list); }
    Diagnostics draw_slice(const DrawList& list, const Slice& slice) override {
        return adapter_.draw_slice(list, slice);
    }

    Image read() override {
        Image image = blank_target();
        const bool is_held = al_is_bitmap_drawing_held();
        al_hold_bitmap_drawing(false);
        for_each_row(al_get_target_bitmap(), ALLEGRO_LOCK_READONLY, [&](std::ptrdiff_t y, const Color* row) {
            std::copy_n(row, image.width, image.pixels.begin() + y * image.width);
        });
        al_hold_bitmap_drawing(is_held);
        return image;
    }

    void expect_filter(Filter filter) override {
        al_set_new_bitmap_flags(filter == Filter::linear ? ALLEGRO_MIN_LINEAR | ALLEGRO_MAG_LINEAR : 0);
    }

    // A sub-bitmap with a border, as allegro5.hpp advises.
    Texture make_texture(const Image& pixels, bool premultiplied) override {
        Image framed = {pixels.width + 2, pixels.height + 2};
        for (int i = 0; i < framed.width * framed.height; ++i) {
            framed.pixels.push_back(
                pixels.pixels[std::clamp(i / framed.width - 1, 0, pixels.height - 1) * pixels.width +
                              std::clamp(i % framed.width - 1, 0, pixels.width - 1)]);
        }
        return allegro5_texture(al_create_sub_bitmap(bitmap_of(framed), 1, 1, pixels.width, pixels.height),
                                premultiplied);
    }

    static ALLEGRO_BITMAP* bitmap_of(const Image& image) {
        ALLEGRO_BITMAP* const bitmap = al_create_bitmap(image.width, image.height);
        for_each_row(bitmap, ALLEGRO_LOCK_WRITEONLY, [&](std::ptrdiff_t y, Color* row) {
            std::copy_n(image.pixels.begin() + y * image.width, image.width, row);
        });
        return bitmap;
    }

    void upset_state() override {
        al_set_separate_blender(ALLEGRO_SRC_MINUS_DEST, ALLEGRO_ZERO, ALLEGRO_SRC_COLOR, ALLEGRO_DEST_MINUS_SRC,
                                ALLEGRO_DEST_COLOR, ALLEGRO_ALPHA);
        al_set_new_bitmap_flags(ALLEGRO_MEMORY_BITMAP | ALLEGRO_MAG_LINEAR);
        al_set_new_bitmap_format(ALLEGRO_PIXEL_FORMAT_RGB_565);
        al_hold_bitmap_drawing(true);
    }

    std::vector<long> state() override {
        std::array<int, 10> numbers = {};
        al_get_separate_blender(&numbers[0], &numbers[1], &numbers[2], &numbers[3], &numbers[4], &numbers[5]);
        al_get_clipping_rectangle(&numbers[6], &numbers[7], &numbers[8], &numbers[9]);
        std::vector<long> all = {al_get_new_bitmap_flags(), al_get_new_bitmap_format(), al_is_bitmap_drawing_held(),
                                 reinterpret_cast<long>(al_get_target_bitmap())};
        all.insert(all.end(), numbers.begin(), numbers.end());
        return all;
    }

    void set_clip(const Region& region) override {
        al_set_clipping_rectangle(region.x, region.y, region.width, region.height);
    }

private:
    void start() const {
        if (!al_install_system(ALLEGRO_VERSION_INT, nullptr)) {
            throw std::runtime_error("Allegro would not start");
        }
        al_set_new_display_flags(display_flags_);
        if (al_create_display(target_width, target_height) == nullptr) {
            throw std::runtime_error("Allegro has no display");
        }
        al_set_target_bitmap(al_create_bitmap(target_width, target_height));
    }

    int display_flags_;
    bool has_lost_display_ = false;
    Allegro5Renderer adapter_;
};

TEST(Allegro5, ABitmapIsASpriteAndHeldDrawingGoesBehind) {
    Allegro5Host host(0);
    const Texture part = allegro5_texture(Allegro5Host::bitmap_of({1, 1, {{1, 2, 3}}}));
    const DrawList list = list_of(
        with(single("draw = 'sprite'\nsprite = 's'\nsize = 4", "", {.textures = {{"s", part}}})), whole_pixel_views[0]);
    ALLEGRO_BITMAP* const backdrop = Allegro5Host::bitmap_of(blank_target());
    al_hold_bitmap_drawing(true);
    al_draw_bitmap(backdrop, 0, 0, 0);
    host.draw(list);
    al_hold_bitmap_drawing(false);
    const std::vector<Color> pixels = host.read().pixels;
    EXPECT_EQ(std::count(pixels.begin(), pixels.end(), Color{1, 2, 3}), 16);
    EXPECT_EQ(pixels[0], white);
}

TEST(Allegro5, AMemoryBitmapIsDrawnOnAsACanvasIsAndATransformOnItIsLoggedOnce) {
    EXPECT_FALSE(Allegro5Renderer().draw(DrawList()).empty());
    Allegro5Host host(0);
    heard.clear();
    const Resources own = {.textures = {{"art", host.make_texture(pictures.images.at("art"), false)}}};
    al_set_new_bitmap_flags(ALLEGRO_MEMORY_BITMAP);
    al_set_target_bitmap(al_create_bitmap(target_width, target_height));
    const auto list_from = [](const Resources& resources) {
        const std::string keys = "draw = 'sprite'\nsprite = 'art'\nfilter = 'nearest'";
        return list_of(scene_of({spray("blend = 'add'"), spray(keys, resources)}), whole_pixel_views[2]);
    };
    Canvas canvas = Canvas::create(host.like_target()).value();
    canvas.clear(dusk);
    canvas.set_clip({30, 20, 60, 50});
    canvas.draw(list_from(pictures));
    host.clear(dusk);
    host.set_clip({30, 20, 60, 50});
    EXPECT_EQ(to_string(host.draw(list_from(own))), "");
    EXPECT_TRUE(host.read().pixels == as_stored(canvas));

    ALLEGRO_TRANSFORM moved;
    al_build_transform(&moved, 3, 0, 1, 1, 0);
    al_use_transform(&moved);
    EXPECT_TRUE(host.draw(DrawList()).size() == 1 && host.draw(DrawList()).size() == 1 && heard.size() == 1);
}

TEST(Allegro5, ABitmapThatCannotBeReadForABlurIsDrawnSharpAndLoggedOnce) {
    Allegro5Host host(0);
    heard.clear();
    ALLEGRO_BITMAP* const bitmap = Allegro5Host::bitmap_of({1, 1, {red}});
    const Resources own = {.textures = {{"s", allegro5_texture(bitmap)}}};
    const DrawList list =
        list_of(with(single("draw = 'sprite'\nsprite = 's'\nsize = 4", "", own)), whole_pixel_views[0]);
    Blur blur = Blur::create({.radius = 3}).value();
    blur.set_log(hear);
    al_lock_bitmap(bitmap, ALLEGRO_PIXEL_FORMAT_ANY, ALLEGRO_LOCK_READONLY);
    blur.update(list);
    host.draw_blurred(list, blur);
    al_unlock_bitmap(bitmap);
    host.clear(black);
    blur.update(list);
    host.draw_blurred(list, blur);
    EXPECT_EQ(lit(host.read()).size(), 16U);
    EXPECT_EQ(heard.size(), 1U);
}

TEST(Allegro5, TheGamesShaderDrawsItsMaterialWithItsValues) {
    Allegro5Host host(ALLEGRO_OPENGL | ALLEGRO_PROGRAMMABLE_PIPELINE);
    ALLEGRO_SHADER* const shader = al_create_shader(ALLEGRO_SHADER_GLSL);
    al_attach_shader_source(shader, ALLEGRO_VERTEX_SHADER, R"(attribute vec4 al_pos, al_user_attr_0;
        uniform mat4 al_projview_matrix;
        varying vec4 values;
        void main() { values = al_user_attr_0; gl_Position = al_projview_matrix * al_pos; })");
    al_attach_shader_source(shader, ALLEGRO_PIXEL_SHADER,
                            "varying vec4 values; void main() { gl_FragColor = values; }");
    ASSERT_TRUE(al_build_shader(shader)) << al_get_shader_log(shader);
    Allegro5Renderer adapter;
    adapter.set_material("paint", shader);
    World world = with(single("draw = 'square'\nsize = 9\nmaterial = { name = 'paint', x = 1, y = 0.4, w = 1 }"));
    world.play(single(""));
    world.step();
    EXPECT_EQ(to_string(adapter.draw(list_of(world, whole_pixel_views[0]))), "");
    EXPECT_TRUE(pixel_at(host.read(), 2, 2) == (Color{255, 102, 0}) && pixel_at(host.read(), 0, 0) == white);
}

HostKind with_flags(const std::string& name, int flags) {
    return {name, [flags] { return std::make_unique<Allegro5Host>(flags); }};
}

const auto pipelines = testing::Values(with_flags("allegro5_fixed", 0),
                                       with_flags("allegro5_shaders", ALLEGRO_OPENGL | ALLEGRO_PROGRAMMABLE_PIPELINE));
INSTANTIATE_TEST_SUITE_P(Allegro5, Adapter, pipelines, name_of_host);
INSTANTIATE_TEST_SUITE_P(Allegro5, LostContext, pipelines, name_of_host);
INSTANTIATE_TEST_SUITE_P(Allegro5, TexturedAdapter, pipelines, name_of_host);

} // namespace
} // namespace motes::test
