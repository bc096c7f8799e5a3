// What is particular to raylib: its camera, render textures, shaders and windows. These go through the C API alone.
#include "raylib_game.hpp"

#include <numeric>

namespace motes::test {
namespace {

constexpr Color green = {0, 255, 0};
constexpr ::Color rl_red = {255, 0, 0, 255};
constexpr ::Color rl_white = {255, 255, 255, 255};
const std::string one = "[[emitter]]\nbursts = [{ count = 1 }]\nlife = 10\n";
const std::string red_square = one + "draw = 'square'\nsize = 8\ncolor = '#f00'\n";
const std::string sprite = one + "draw = 'sprite'\nsprite = 's'\n";

int count_of(const Image& image, Color color) {
    return static_cast<int>(std::count(image.pixels.begin(), image.pixels.end(), color));
}

int unequal(const Image& a, const Image& b, int slack = 0) {
    return std::transform_reduce(a.pixels.begin(), a.pixels.end(), b.pixels.begin(), 0, std::plus(),
                                 [&](Color first, Color second) { return distance(first, second) > slack ? 1 : 0; });
}

// From the body of a fragment shader's main, in the GLSL that every version takes.
Shader shader_of(const std::string& body, const char* vertex = nullptr) {
    const bool is_es = motes_gl_is_es();
    const std::string top = is_es ? "#version 100\nprecision mediump float;\n" : "#version 120\n";
    const std::string first = top + (vertex != nullptr ? vertex : R"(
        attribute vec3 vertexPosition; attribute vec2 vertexTexCoord; attribute vec4 vertexColor; uniform mat4 mvp;
        varying vec2 uv; varying vec4 color;
        void main() { uv = vertexTexCoord; color = vertexColor; gl_Position = mvp * vec4(vertexPosition, 1.0); })");
    const std::string second =
        top + "varying vec2 uv; varying vec4 color; uniform sampler2D texture0, other; void main() { " + body + " }";
    const Shader shader = LoadShaderFromMemory(first.c_str(), second.c_str());
    EXPECT_TRUE(shader.id != 0 && shader.id != rlGetShaderIdDefault());
    return shader;
}

// It uses no other attribute, so its values may take the place of one.
Shader shader_of_values() {
    return shader_of("gl_FragColor = color;", R"(
        attribute vec3 vertexPosition; attribute vec4 motesValues; uniform mat4 mvp;
        varying vec2 uv; varying vec4 color;
        void main() { uv = vec2(0.0); color = motesValues; gl_Position = mvp * vec4(vertexPosition, 1.0); })");
}

class Raylib : public testing::Test {
protected:
    void TearDown() override {
        EXPECT_EQ(to_string(take_diagnostics()), "");
        motes_world_destroy(world);
        motes_loader_destroy(loader);
    }

    void play(const std::string& text, float x = 0, float y = 0) const {
        const motes_effect effect = motes_load_effect_text(loader, text.data(), text.size(), nullptr);
        motes_world_play(world, effect, x, y, nullptr);
        motes_effect_destroy(effect);
        motes_world_step(world);
    }

    void draw() const {
        EXPECT_TRUE(motes_renderer_draw(game->renderer, world, nullptr));
        EXPECT_EQ(RaylibGame::gl_error(), 0U);
    }

    template <class Draw>
    Image seen_by(const Camera2D& camera, const Draw& paint) {
        game->clear(dusk);
        BeginMode2D(camera);
        paint();
        EndMode2D();
        return game->read();
    }
    Image seen_by(const Camera2D& camera) {
        return seen_by(camera, [&] { draw(); });
    }

    void expect_refusal(const std::string& words) const {
        EXPECT_FALSE(motes_renderer_draw(game->renderer, world, nullptr));
        EXPECT_FALSE(motes_renderer_draw(game->renderer, world, nullptr));
        const Diagnostics said = take_diagnostics();
        EXPECT_TRUE(said.size() == 1 && said[0].message.find(words) != std::string::npos) << to_string(said);
        EXPECT_FALSE(motes_renderer_draw(game->renderer, world, nullptr));
        EXPECT_EQ(to_string(take_diagnostics()), "");
    }

    static constexpr Camera2D centred = {{80, 60}, {0, 0}, 0, 1};
    std::optional<RaylibGame> game{std::in_place, true};
    motes_loader loader = motes_loader_create();
    motes_world world = motes_world_create(nullptr);
};

// With OpenGL 1.1, raylib has neither shaders nor render textures. The build leaves these out there.
using RaylibWithShaders = Raylib;

TEST_F(Raylib, ParticlesLandExactlyWhereRaylibDrawsUnderAnyCamera) {
    const Image art = pixel_art(6, 4);
    const Texture2D texture = RaylibGame::texture_of(art);
    ASSERT_TRUE(motes_raylib_add_texture(loader, "s", texture, false));
    const std::array<Vector2, 3> places = {{{1000, -300}, {1021, -288}, {977, -316}}};
    for (const Vector2 at : places) {
        play(sprite + "filter = 'nearest'", at.x, at.y);
        play(one + "color = '#f00'", at.x + 5, at.y);
    }
    for (const Camera2D& camera : std::initializer_list<Camera2D>{{{80, 60}, {1000, -300}, 0, 1},
                                                                  {{0, 0}, {975, -319}, 0, 3},
                                                                  {{33, 101}, {990.3F, -290.6F}, 0, 2},
                                                                  {{80, 60}, {1000, -300}, 90, 3},
                                                                  {{71, 50}, {1004, -301}, 180, 2},
                                                                  {{80, 60}, {1000, -300}, -90, 2}}) {
        const Image wanted = seen_by(camera, [&] {
            for (const Vector2 at : places) {
                DrawTextureV(texture, {at.x - 3, at.y - 2}, rl_white);
                DrawRectangleV({at.x + 5, at.y}, {1, 1}, rl_red);
            }
        });
        EXPECT_GT(target_width * target_height - count_of(wanted, dusk), 50);
        EXPECT_EQ(unequal(seen_by(camera), wanted), 0) << camera.zoom << " turned " << camera.rotation;
    }
}

TEST_F(Raylib, AMirroredCameraIsExactAndItsViewHasTheTargetsPixels) {
    const Texture2D texture = RaylibGame::texture_of(pixel_art(6, 4));
    ASSERT_TRUE(motes_raylib_add_texture(loader, "s", texture, false));
    play(sprite + "filter = 'nearest'", 1007, -304);
    play(one + "color = '#f00'", 1012, -304);
    rlDisableBackfaceCulling();
    for (const Vector2 mirror : {Vector2{-1, 1}, {1, -1}}) {
        const Camera2D camera = {{71, 50}, {1000.3F * mirror.x, -300.6F * mirror.y}, 0, 3};
        const Image wanted = seen_by(camera, [&] {
            rlScalef(mirror.x, mirror.y, 1);
            DrawTexture(texture, 1004, -306, rl_white);
            DrawRectangle(1012, -304, 1, 1, rl_red);
        });
        const Image found = seen_by(camera, [&] {
            rlScalef(mirror.x, mirror.y, 1);
            const motes_view view = motes_renderer_get_view(game->renderer, world);
            EXPECT_EQ(std::tuple(view.width, view.height, view.zoom, view.rotation),
                      std::tuple(target_width, target_height, 3.0F, 0.0));
            draw();
        });
        EXPECT_GT(target_width * target_height - count_of(wanted, dusk), 50);
        EXPECT_EQ(unequal(found, wanted), 0) << mirror.x;
    }
}

TEST_F(Raylib, NothingIsCulledFromTheCornersOfACameraThatIsTurnedStretchedOrMirrored) {
    for (int y = -120; y <= 120; y += 12) {
        for (int x = -120; x <= 120; x += 12) {
            play(red_square, static_cast<float>(x), static_cast<float>(y));
        }
    }
    for (const Vector2 scale : {Vector2{1, 1}, {2, 0.8F}, {-1, 1}, {1, -1.5F}}) {
        const auto seen = [&](const auto& paint) {
            return seen_by({{50, 70}, {3, -7}, 31, 1.7F}, [&] {
                rlPushMatrix();
                rlScalef(scale.x, scale.y, 1);
                paint();
                DrawRectangle(4, 4, 4, 4, {0, 255, 0, 255}); // The matrices are as they were.
                rlPopMatrix();
            });
        };
        rlDisableBackfaceCulling();
        const Image wanted = seen([] {
            for (int i = 0; i < 21 * 21; ++i) {
                DrawRectangle(i % 21 * 12 - 124, i / 21 * 12 - 124, 8, 8, rl_red);
            }
        });
        rlEnableBackfaceCulling();
        // They differ only where a pixel's centre all but lies on an edge.
        const Image found = seen([&] { draw(); });
        EXPECT_LT(unequal(found, wanted), count_of(wanted, red) / 100) << scale.x << " " << scale.y;
        EXPECT_EQ(count_of(found, green), scale.x * scale.y > 0 ? count_of(wanted, green) : 0) << "or culled";
    }
}

TEST_F(Raylib, TheViewIsTheCamerasAndParallaxFollowsIt) {
    const motes_view view = [&] {
        BeginMode2D({{20, 30}, {100, 200}, 0, 2});
        const motes_view found = motes_renderer_get_view(game->renderer, world);
        EndMode2D();
        return found;
    }();
    EXPECT_EQ(std::tuple(view.center_x, view.center_y, view.width, view.height, view.zoom, view.rotation),
              std::tuple(130.0F, 215.0F, target_width, target_height, 2.0F, 0.0));

    play(red_square + "parallax = 0.5");
    const Image wanted = seen_by({{80, 60}, {20, 10}, 0, 2}, [] { DrawRectangle(-4, -4, 8, 8, rl_red); });
    EXPECT_EQ(unequal(seen_by({{80, 60}, {40, 20}, 0, 2}), wanted), 0);
}

TEST_F(Raylib, AWorldInMetresWithYUpIsDrawnUnderACameraInMetres) {
    motes_world_def def = MOTES_WORLD_DEF_INIT;
    def.pixels_per_unit = 16;
    def.y_up = true;
    motes_world_destroy(std::exchange(world, motes_world_create(&def)));
    play(red_square, 1.5F, 1);
    const Image wanted = seen_by({{80, 60}, {8, 0}, 90, 2}, [] { DrawRectangle(20, -20, 8, 8, rl_red); });
    const Image found = seen_by({{80, 60}, {0.5F, 0}, 90, 32}, [&] {
        rlScalef(1, -1, 1);
        EXPECT_EQ(motes_renderer_get_view(game->renderer, world).zoom, 2);
        draw();
    });
    EXPECT_TRUE(count_of(wanted, red) == 256 && unequal(found, wanted) == 0);
}

TEST_F(Raylib, AListOfACoarserViewLandsInTheSamePlace) {
    play(red_square, 7, -3);
    const Camera2D camera = {{80, 60}, {0.4F, 0.3F}, 0, 4};
    const motes_draw_list list = motes_draw_list_create();
    const Image found = seen_by(camera, [&] {
        const motes_view view = {sizeof view, 5, 5, 60, 50, 1, true, false, 0, 0, false};
        motes_world_draw(world, &view, list, nullptr);
        EXPECT_TRUE(motes_renderer_draw_list(game->renderer, list, nullptr));
    });
    motes_draw_list_destroy(list);
    EXPECT_TRUE(count_of(found, red) == 32 * 32 && unequal(found, seen_by(camera)) == 0);
}

TEST_F(Raylib, AViewportWithMorePixelsThanItsProjectionIsDrawnInItsTruePixels) {
    play(one + "color = '#f00'", 10, 5);
    rlViewport(40, 20, 80, 60);
    rlMatrixMode(RL_PROJECTION);
    rlLoadIdentity();
    rlOrtho(0, 40, 30, 0, 0, 1);
    rlMatrixMode(RL_MODELVIEW);
    const motes_view view = motes_renderer_get_view(game->renderer, world);
    EXPECT_EQ(std::tuple(view.width, view.height, view.zoom), std::tuple(80, 60, 2.0F));
    game->clear(black);
    draw();
    EXPECT_EQ(lit(game->read()), (Pixels{{-20, -20}, {-19, -20}, {-20, -19}, {-19, -19}}));
}

TEST_F(Raylib, TheGamesDrawingKeepsItsOrderItsCameraAndItsBlendMode) {
    play(red_square);
    const Image found = seen_by({{80, 60}, {0, 0}, 0, 2}, [&] {
        DrawRectangle(-10, -10, 10, 10, {0, 0, 255, 255});
        BeginBlendMode(BLEND_ADDITIVE);
        DrawRectangle(0, -10, 10, 10, {0, 0, 255, 255});
        draw();
        DrawRectangle(0, 0, 10, 10, {0, 255, 0, 255});
        EndBlendMode();
    });
    EXPECT_EQ(pixel_at(found, -12, -12), (Color{0, 0, 255}));
    EXPECT_EQ(pixel_at(found, -2, -2), red);
    EXPECT_EQ(pixel_at(found, 2, -2), red);
    EXPECT_EQ(pixel_at(found, 2, 2), has_shaders() ? (Color{255, 255, 0}) : green); // OpenGL 1.1 has one blend mode.
    EXPECT_EQ(pixel_at(found, 21, 21), dusk);
}

TEST_F(Raylib, AnOpaqueWindowTakesFewerCallsForTheSameColoursAndDistortsAsACanvasDoes) {
    const std::string puffs = "[[emitter]]\nbursts = [{ count = 30 }]\nshape = { type = 'disc', radius = 30 }\n"
                              "draw = 'sprite'\nsprite = 'smoke'\nsize = 30\n";
    play(puffs + "color = '#48f'\n" + puffs + "blend = 'add'\ncolor = '#a40'\n" + puffs + "distortion = {}");
    const motes_draw_list list = motes_draw_list_create();
    const auto drawn = [&](bool is_opaque) {
        tally = {};
        Image image = seen_by({{60, 70}, {0, 0}, 90, 2}, [&] {
            const motes_view view = motes_renderer_get_view(game->renderer, world);
            const motes_render_options options = {sizeof options, nullptr, {}, is_opaque};
            motes_world_draw(world, &view, list, nullptr);
            EXPECT_TRUE(motes_renderer_draw_list(game->renderer, list, &options));
        });
        std::for_each(image.pixels.begin(), image.pixels.end(), [](Color& pixel) { pixel.a = 255; });
        return std::pair(image, tally.draws);
    };
    const auto [plain, plain_calls] = drawn(false);
    const auto [opaque, opaque_calls] = drawn(true);
    EXPECT_EQ(opaque_calls, plain_calls - 1);
    EXPECT_EQ(unequal(plain, opaque, 1), 0);
    Canvas canvas = Canvas::create(game->like_target()).value();
    canvas.clear(dusk);
    canvas.draw(*capi::lists().use(list.id)->own);
    EXPECT_LT(unequal(plain, canvas.to_image(), tolerance), 200);
    motes_draw_list_destroy(list);
}

TEST_F(Raylib, TexturesOfOtherFormatsAreReadBack) {
    for (const int format : {PIXELFORMAT_UNCOMPRESSED_R8G8B8, PIXELFORMAT_UNCOMPRESSED_R5G6B5,
                             PIXELFORMAT_UNCOMPRESSED_GRAYSCALE, PIXELFORMAT_UNCOMPRESSED_GRAY_ALPHA}) {
        ::Image image = GenImageColor(8, 8, rl_white);
        ImageDrawRectangle(&image, 4, 0, 4, 2, {0, 0, 0, 255});
        ImageFormat(&image, format);
        motes_raylib_add_texture(loader, "sheet", LoadTextureFromImage(image), false);
        UnloadImage(image);
        motes_loader_add_region(loader, "s", "sheet", {2, 0, 4, 6});
        motes_world_clear(world);
        play(sprite + "filter = 'nearest'\nblend = 'multiply'");
        if (format == PIXELFORMAT_UNCOMPRESSED_GRAYSCALE && motes_gl_is_es()) {
            return expect_refusal("must be premultiplied");
        }
        EXPECT_EQ(count_of(seen_by(centred), black), 4) << format;
    }
}

TEST_F(Raylib, EachMistakeIsToldOnce) {
    const Texture2D texture = RaylibGame::texture_of(pixel_art(4, 4));
    motes_raylib_add_texture(loader, "s", texture, true);
    play(sprite);
    BeginMode2D({});
    expect_refusal("zoom is not 0");
    EXPECT_EQ(motes_renderer_get_view(game->renderer, world).width, 0);
    EndMode2D();
    BeginMode3D({{0, 0, 9}, {}, {0, 1, 0}, 45, CAMERA_PERSPECTIVE});
    expect_refusal("BeginMode3D");
    EndMode3D();
    UnloadTexture(texture);
    expect_refusal("has been unloaded");
    CloseWindow();
    expect_refusal("InitWindow");
    EXPECT_FALSE(motes_raylib_set_material(game->renderer, "paint", {}));
    EXPECT_FALSE(motes_raylib_add_texture(loader, "none", {}, false));
    EXPECT_FALSE(motes_raylib_add_render_texture(loader, "none", {}, false));
    EXPECT_EQ(take_diagnostics().size(), 2U);
    InitWindow(target_width, target_height, "");
}

TEST_F(Raylib, ANewWindowGetsTheRightPixelsAndLosesNoneOfItsObjects) {
    const Image art = pixel_art(6, 4);
    motes_loader_add_image(loader, "s", capi::to_c(art.pixels.data()), art.width, art.height);
    play(sprite + "size = 30\n" + red_square + "bloom.strength = 2\n" + one +
         "draw = 'sprite'\nsprite = 'smoke'\nsize = 40\ndistortion = {}");
    const Image wanted = seen_by(centred);
    const auto left_behind = [&] {
        const motes_renderer made = motes_raylib_create();
        EXPECT_TRUE(motes_renderer_draw(made, world, nullptr));
        return made;
    };
    const std::array others = {left_behind(), left_behind()};

    for (const motes_renderer other : others) {
        game->lose_context();
        // These take the names that the renderers' objects had.
        const motes_renderer newcomer = left_behind();
        std::vector<Texture2D> textures(12);
        std::generate(textures.begin(), textures.end(), [] { return RaylibGame::texture_of({1, 1, {green}}); });
        tally = {};
        motes_renderer_destroy(other);
        EXPECT_EQ(unequal(seen_by(centred), wanted), 0);
        EXPECT_EQ(tally.textures_freed, 0);
        EXPECT_EQ(unequal(seen_by(centred, [&] { motes_renderer_draw(newcomer, world, nullptr); }), wanted), 0);
        motes_renderer_destroy(newcomer);
        EXPECT_GE(tally.textures_freed, 3);
        const Image own = seen_by(centred, [&] {
            for (int i = 0; i < 12; ++i) {
                DrawTexture(textures[i], i, 0, rl_white);
            }
        });
        EXPECT_EQ(count_of(own, green), 12);
        EXPECT_EQ(RaylibGame::gl_error(), 0U);
    }
}

TEST_F(RaylibWithShaders, ARenderTextureIsATargetOfItsOwnSizeAndThenASpriteThatIsTheRightWayUp) {
    const RenderTexture2D texture = LoadRenderTexture(21, 13);
    const auto paint = [&] {
        BeginTextureMode(texture);
        ClearBackground({0, 0, 0, 0});
        draw();
        EndTextureMode();
    };
    play(red_square, 4, 2);
    paint();
    motes_raylib_add_render_texture(loader, "sheet", texture, true);
    motes_loader_add_region(loader, "s", "sheet", {2, 1, 10, 8});
    const Image wanted = seen_by(centred, [] { DrawRectangle(-5, -4, 6, 5, rl_red); });
    // The first is drawn as it is, and the second is read back.
    for (const std::string top : {"", "blur.radius = 0\n"}) {
        motes_world_clear(world);
        play(top + sprite + "filter = 'nearest'");
        EXPECT_EQ(unequal(seen_by(centred), wanted), 0) << top;
    }

    motes_world_clear(world);
    paint();
    play(sprite + "filter = 'nearest'");
    EXPECT_EQ(count_of(seen_by(centred), red), 0);
    BeginTextureMode(texture);
    ClearBackground(rl_red);
    EndTextureMode();
    EXPECT_EQ(count_of(seen_by(centred), red), 80);
}

TEST_F(RaylibWithShaders, TheGamesShaderAndItsSecondTextureApplyToEveryCallButDistortion) {
    const Shader shader = shader_of("gl_FragColor = (texture2D(texture0, uv) * color).grba * texture2D(other, uv);");
    const Texture2D other = RaylibGame::texture_of({1, 1, {{255, 102, 255}}});
    play(red_square, -20, 0);
    play(red_square + "blend = 'add'", 20, 0);
    play(one + "draw = 'sprite'\nsprite = 'smoke'\nsize = 10\ndistortion = {}", 0, 30);
    const Image found = seen_by(centred, [&] {
        BeginShaderMode(shader);
        SetShaderValueTexture(shader, GetShaderLocation(shader, "other"), other);
        draw();
        DrawRectangle(0, 0, 4, 4, rl_red);
        EndShaderMode();
    });
    EXPECT_EQ(count_of(found, {0, 102, 0}), 64 + 16);
    EXPECT_EQ(count_of(found, {dusk.r, 132, dusk.b}), 64);
    EXPECT_EQ(count_of(found, dusk), target_width * target_height - 144);
    UnloadShader(shader);
}

TEST_F(RaylibWithShaders, AShaderAndAMaterialCanFindTheirPlaceInTheWorld) {
    const Shader shader = shader_of("gl_FragColor = vec4(step(300.0, uv.x), step(-50.0, uv.y), 0.0, 1.0);", R"(
        attribute vec3 vertexPosition; uniform mat4 mvp, matModel; varying vec2 uv; varying vec4 color;
        void main() {
            color = vec4(1.0);
            uv = (matModel * vec4(vertexPosition, 1.0)).xy;
            gl_Position = mvp * vec4(vertexPosition, 1.0);
        })");
    play(red_square + "material = { name = 'paint' }", 302, -51);
    const auto expect_quarters = [](const Image& found) {
        EXPECT_EQ(std::tuple(count_of(found, red), count_of(found, green)), std::tuple(4 * 6 * 5, 4 * 2 * 3));
    };
    const Camera2D camera = {{80, 60}, {310, -40}, 90, 2};
    expect_quarters(seen_by(camera, [&] {
        BeginShaderMode(shader);
        draw();
        EndShaderMode();
    }));
    motes_raylib_set_material(game->renderer, "paint", shader);
    expect_quarters(seen_by(camera));
    UnloadShader(shader);
}

TEST_F(RaylibWithShaders, AMaterialGetsItsValuesAndLeavesTheGamesShaderInUse) {
    const Shader swap = shader_of("gl_FragColor = (texture2D(texture0, uv) * color).grba;");
    const Shader paint = shader_of_values();
    ASSERT_TRUE(motes_raylib_set_material(game->renderer, "paint", paint));
    // There are more than one call holds, and only the last has its y.
    play("[[emitter]]\nbursts = [{ count = 9000 }]\ndraw = 'square'\nsize = 2\nmaterial = { name = 'paint', w = 1 }\n" +
         one + "draw = 'square'\nsize = 10\nmaterial = { name = 'paint', x = 1, y = 0.4, w = 1 }\n" + one +
         "draw = 'square'\nsize = 4\ncolor = '#f00'");
    const auto seen = [&] {
        return seen_by(centred, [&] {
            BeginShaderMode(swap);
            draw();
            EndShaderMode();
        });
    };
    const Image found = seen();
    EXPECT_TRUE(count_of(found, {255, 102, 0}) == 84 && count_of(found, green) == 16);
    ASSERT_TRUE(motes_raylib_set_material(game->renderer, "paint", {}));
    EXPECT_EQ(count_of(seen(), white), 84);

    motes_raylib_set_material(game->renderer, "paint", paint);
    UnloadShader(paint);
    UnloadShader(swap);
    game->lose_context();
    EXPECT_EQ(count_of(seen_by(centred), white), 84) << "the old window's shader is forgotten";
    game->lose_context();
    motes_raylib_set_material(game->renderer, "paint", shader_of_values());
    EXPECT_EQ(count_of(seen_by(centred), {255, 102, 0}), 84);
}

} // namespace
} // namespace motes::test
