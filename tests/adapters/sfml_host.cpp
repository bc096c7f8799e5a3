// It needs an X display.
#include "fixture.hpp"
#include "sfml/textures.hpp"

#include <motes/sfml.hpp>

// The linker sends these members through here, to be counted. It knows them by the names that the compiler gives them.
// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" {
#if SFML_VERSION_MAJOR >= 3
bool __real__ZN2sf7Texture6resizeENS_7Vector2IjEEb(sf::Texture*, sf::Vector2u, bool);
bool __wrap__ZN2sf7Texture6resizeENS_7Vector2IjEEb(sf::Texture* self, sf::Vector2u size, bool is_srgb) {
    ++motes::test::tally.textures_made;
    return __real__ZN2sf7Texture6resizeENS_7Vector2IjEEb(self, size, is_srgb);
}
#else
bool __real__ZN2sf7Texture6createEjj(sf::Texture*, unsigned, unsigned);
bool __wrap__ZN2sf7Texture6createEjj(sf::Texture* self, unsigned width, unsigned height) {
    ++motes::test::tally.textures_made;
    return __real__ZN2sf7Texture6createEjj(self, width, height);
}
#endif

void __real__ZN2sf7TextureD1Ev(sf::Texture*);
void __wrap__ZN2sf7TextureD1Ev(sf::Texture* self) {
    ++motes::test::tally.textures_freed;
    __real__ZN2sf7TextureD1Ev(self);
}

void __real__ZN2sf12RenderTarget4drawEPKNS_6VertexEmNS_13PrimitiveTypeERKNS_12RenderStatesE(
    sf::RenderTarget*, const sf::Vertex*, std::size_t, sf::PrimitiveType, const sf::RenderStates&);
void __wrap__ZN2sf12RenderTarget4drawEPKNS_6VertexEmNS_13PrimitiveTypeERKNS_12RenderStatesE(
    sf::RenderTarget* self, const sf::Vertex* vertices, std::size_t count, sf::PrimitiveType type,
    const sf::RenderStates& states) {
    ++motes::test::tally.draws;
    __real__ZN2sf12RenderTarget4drawEPKNS_6VertexEmNS_13PrimitiveTypeERKNS_12RenderStatesE(self, vertices, count, type,
                                                                                           states);
}
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

namespace motes::test {
namespace {

namespace sfml = detail::sfml;

void create(sf::RenderTexture& texture, int width, int height,
            const sf::ContextSettings& settings = sf::ContextSettings()) {
#if SFML_VERSION_MAJOR >= 3
    const bool is_made = texture.resize(sfml::size_from(width, height), settings);
#else
    const bool is_made = texture.create(width, height, settings);
#endif
    if (!is_made) {
        throw std::runtime_error("SFML has no render textures here");
    }
}

void open(sf::RenderWindow& window) {
#if SFML_VERSION_MAJOR >= 3
    window.create(sf::VideoMode({target_width, target_height}), "");
#else
    window.create(sf::VideoMode(target_width, target_height), "");
#endif
}

auto degrees(float angle) {
#if SFML_VERSION_MAJOR >= 3
    return sf::degrees(angle);
#else
    return angle;
#endif
}

Image pixels_of(const sf::Texture& texture) {
    const Texture described = sfml_texture(texture, true);
    return sfml::read_texture(described, {0, 0, described.width, described.height});
}

Image pixels_of(sf::RenderTexture& texture) {
    texture.display();
    return pixels_of(texture.getTexture());
}

sf::View view_from(sf::Vector2f center, sf::Vector2f size, float angle = 0, sf::FloatRect viewport = {{0, 0}, {1, 1}}) {
    sf::View view(center, size);
    view.setRotation(degrees(angle));
    view.setViewport(viewport);
    return view;
}

// It draws on a render texture, in a window's context.
class SfmlHost : public FragileHost {
public:
    SfmlHost() {
        lose_context();
        replace_adapter();
    }

    void lose_context() final {
        textures_.clear();
        target_.reset();
        window.close();
        open(window);
        target_ = std::make_unique<sf::RenderTexture>();
        create(*target_, target_width, target_height);
    }
    void replace_adapter() final {
        adapter = SfmlRenderer();
        adapter.set_log(hear);
    }

    void clear(Color color) override { target_->clear({color.r, color.g, color.b, color.a}); }
    Diagnostics draw_blurred(const DrawList& list, const Blur& blur) override {
        return adapter.draw(*target_, list, blur, states_);
    }
    Diagnostics draw(const DrawList& list) override { return adapter.draw(*target_, list, states_); }
    Diagnostics draw_slice(const DrawList& list, const Slice& slice) override {
        return adapter.draw_slice(*target_, list, slice, states_);
    }
    Image read() override { return pixels_of(*target_); }

    void expect_filter(Filter filter) override { filter_ = filter; }
    Texture make_texture(const Image& pixels, bool premultiplied) override {
        sfml::fill_texture(textures_.emplace_back(sfml::make_texture(pixels.width, pixels.height, filter_)), pixels);
        return sfml_texture(*textures_.back(), premultiplied);
    }

    void upset_state() override {
        states_.blendMode = sf::BlendMultiply;
        states_.texture = &target_->getTexture();
#if SFML_VERSION_MAJOR >= 3
        states_.coordinateType = sf::CoordinateType::Normalized;
#endif
        sf::View view = target_->getView();
        view.move({1e6F, -3});
        view.rotate(degrees(30));
        view.zoom(7);
        target_->setView(view);
        for (const sfml::OwnedTexture& texture : textures_) {
            texture->setSmooth(true);
            texture->setRepeated(true);
        }
    }

    std::vector<long> state() override {
        const sf::View& view = target_->getView();
        std::vector all = {std::lround(view.getCenter().x), std::lround(view.getSize().y),
                           std::lround(sfml::degrees_of(view))};
        for (const sfml::OwnedTexture& texture : textures_) {
            all.insert(all.end(), {texture->isSmooth(), texture->isRepeated()});
        }
        return all;
    }

    // SFML 2 has no scissor of its own, so a game sets OpenGL's.
    void set_clip(const Region& region) override {
#if SFML_VERSION_MAJOR >= 3
        const sf::Vector2f unit = {1.0F / target_width, 1.0F / target_height};
        sf::View view = target_->getView();
        view.setScissor({sf::Vector2f(sf::Vector2i(region.x, region.y)).componentWiseMul(unit),
                         sf::Vector2f(sf::Vector2i(region.width, region.height)).componentWiseMul(unit)});
        target_->setView(view);
#else
        constexpr unsigned scissor_test = 0x0C11;
        reinterpret_cast<void (*)(unsigned)>(sf::Context::getFunction("glEnable"))(scissor_test);
        reinterpret_cast<void (*)(int, int, int, int)>(sf::Context::getFunction("glScissor"))(
            region.x, target_height - region.y - region.height, region.width, region.height);
#endif
    }

    sf::RenderTexture& target() const {
        return *target_;
    }

    /// On black, through the View that the adapter gives.
    Image show(const World& world, const sf::RenderStates& states = {}) {
        clear(black);
        EXPECT_EQ(
            to_string(adapter.draw(*target_, list_of(world, adapter.view_of(*target_, states.transform)), states)), "");
        return read();
    }

    SfmlRenderer adapter;
    sf::RenderWindow window;

private:
    std::unique_ptr<sf::RenderTexture> target_;
    std::vector<sfml::OwnedTexture> textures_;
    Filter filter_ = Filter::nearest;
    sf::RenderStates states_;
};

const sf::Vector2f target_size = {target_width, target_height};

// The same lopsided sprite as a particle and as an sf::Sprite, about `place` in a world with these axes. Returns how
// many pixels SFML drew, and how many of the adapter's differ.
std::pair<int, int> against_sfml(SfmlHost& host, const sf::View& view, const sf::Transform& transform, Vec2 place,
                                 const Axes& axes = {}) {
    const Image art = pixel_art(8, 6);
    const Texture texture = host.make_texture(art, false);
    host.adapter = SfmlRenderer(axes);
    host.target().setView(view);
    World world({.axes = axes});
    world.play(single("draw = 'sprite'\nsprite = 's'\nsize = 24", "", {.textures = {{"s", texture}}}),
               {.position = place});
    world.step();
    const Image found = host.show(world, transform);

    sf::Sprite sprite(sfml::from_handle(texture));
    const Vec2 scale = axes.from_pixels({3, 3});
    sprite.setOrigin({4, 3});
    sprite.setScale({scale.x, scale.y});
    sprite.setPosition({place.x, place.y});
    host.clear(black);
    host.target().draw(sprite, transform);
    const Image wanted = host.read();
    int unequal = 0;
    for (std::size_t i = 0; i < wanted.pixels.size(); ++i) {
        unequal += found.pixels[i] != wanted.pixels[i] ? 1 : 0;
    }
    return {static_cast<int>(lit(wanted).size()), unequal};
}

TEST(Sfml, PixelArtLandsExactlyWhereSfmlsOwnDoes) {
    SfmlHost host;
    const auto expect_exact = [&](const char* name, const sf::View& view, const sf::Transform& transform = {},
                                  Vec2 place = {1010, -492}, const Axes& axes = {}) {
        const auto [drawn, unequal] = against_sfml(host, view, transform, place, axes);
        EXPECT_TRUE(drawn > 300 && unequal == 0) << name << ": " << unequal << " of " << drawn;
    };
    const sf::Vector2f center = {1000, -500};
    expect_exact("moved", view_from(center, target_size));
    expect_exact("zoomed", view_from(center, target_size / 2.0F));
    expect_exact("between world pixels", view_from({1000.5F, -500.5F}, target_size / 2.0F));
    expect_exact("turned", view_from(center, target_size / 2.0F, 90));
    expect_exact("mirrored", view_from(center, {-80, 60}));
    expect_exact("upside down", view_from(center, {80, -60}, 270));
    expect_exact("stretched", view_from(center, {160, 60}));
    const sf::FloatRect odd = {{0.25F, 0.1F}, {81.0F / target_width, 63.0F / target_height}};
    expect_exact("in a viewport of odd size", view_from({1000.5F, -499.5F}, {81, 63}, 0, odd));
    EXPECT_TRUE(host.adapter.view_of(host.target()).snap);
    expect_exact("turned in that", view_from({1000.5F, -499.5F}, {81, 63}, 90, odd));
    expect_exact("on a node that is far from its origin", view_from(center, target_size),
                 sf::Transform().translate(center).rotate(degrees(180)).scale({-2, 2}), {5, 7});
    const Axes metres = {.pixels_per_unit = 16, .y_up = true};
    expect_exact("in metres", view_from({3, 4}, {5, -3.75F}, 90), {}, {3.5F, 4.25F}, metres);
    expect_exact("in metres, under a view in pixels", view_from({48, -64}, target_size),
                 sf::Transform().scale({16, -16}), {3.5F, 4.25F}, metres);
}

TEST(Sfml, UnderAnyViewAndTransformEvenTheCornersAreDrawn) {
    SfmlHost host;
    const sf::View view = view_from({31.3F, -17.8F}, {100, 50}, 33);
    const sf::Transform sheared = {1, 0.6F, 20, 0.1F, 0.8F, -9, 0, 0, 1};
    host.target().setView(view);
    for (const sf::Vector2i pixel : {sf::Vector2i(80, 60), {2, 2}, {157, 2}, {2, 117}, {157, 117}}) {
        const sf::Vector2f place = sheared.getInverse().transformPoint(host.target().mapPixelToCoords(pixel));
        const auto [drawn, unequal] = against_sfml(host, view, sheared, {place.x, place.y});
        EXPECT_TRUE(drawn > 100 && unequal <= drawn / 50) << unequal << " of " << drawn;
    }
}

TEST(Sfml, FarFromTheOriginItIsAsExactAsNearIt) {
    SfmlHost host;
    const auto seen_at = [&](float x) {
        World world;
        world.play(single("draw = 'sprite'\nsprite = 'art'\nsize = 15", "", pictures), {.position = {x + 4, 3}});
        world.step();
        host.target().setView(view_from({x, 0}, target_size));
        return host.show(world);
    };
    EXPECT_TRUE(lit(seen_at(0)).size() > 100 && seen_at(3e6F).pixels == seen_at(0).pixels);
}

TEST(Sfml, TheManualsLinesDrawInAWindow) {
    SfmlHost host;
    sf::RenderWindow& window = host.window;
    SfmlRenderer& particles = host.adapter;
    const World world = with(single(""));
    DrawList list;
    window.setView(view_from({0, 0}, target_size / 4.0F));
    window.clear();
#include "renderers_2.inc"
    const sfml::OwnedTexture copy = sfml::make_texture(target_width, target_height, Filter::nearest);
    ASSERT_TRUE(sfml::copy_target(window, *copy));
    const Image found = pixels_of(*copy);
    EXPECT_TRUE(lit(found).size() == 16 && pixel_at(found, 3, 3) == white);
}

World distorted_scene() {
    return scene_of({spray("draw = 'sprite'\nsprite = 'glow'\nsize = 40"),
                     spray("draw = 'circle'\nsize = 9\nblend = 'add'\ncolor = '#203'"),
                     spray("draw = 'sprite'\nsprite = 'smoke'\nsize = 40\nalpha = 0.4\ndistortion = {}")});
}

TEST(Sfml, AWindowAndAViewportAreDistortedAsARenderTextureIs) {
    SfmlHost host;
    const World world = distorted_scene();
    sf::RenderTexture small;
    create(small, 80, 60);
    small.setView(view_from({0, 0}, {80, 60}));
    small.clear();
    const DrawList list = list_of(world, host.adapter.view_of(small));
    host.adapter.draw(small, list); // Before it has ever been displayed.
    const Image wanted = pixels_of(small);

    const sfml::OwnedTexture copy = sfml::make_texture(target_width, target_height, Filter::nearest);
    for (sf::RenderTarget* const target : std::array<sf::RenderTarget*, 2>{&host.window, &host.target()}) {
        target->setView(view_from({0, 0}, {80, 60}, 0, {{0.25F, 0.1F}, {0.5F, 0.5F}}));
        target->clear();
        small.clear(sf::Color::Red);
        EXPECT_EQ(to_string(host.adapter.draw(*target, list)), "");
        ASSERT_TRUE(sfml::copy_target(*target, *copy));
        const Image found = pixels_of(*copy);
        int outliers = 0;
        for (int i = 0; i < target_width * target_height; ++i) {
            const int x = i % target_width - 40;
            const int y = i / target_width - 12;
            const Color a = x >= 0 && x < 80 && y >= 0 && y < 60 ? wanted.pixels[80 * y + x] : black;
            const Color b = found.pixels[i];
            outliers += distance({a.r, a.g, a.b}, {b.r, b.g, b.b}) > tolerance ? 1 : 0;
        }
        EXPECT_LE(outliers, static_cast<int>(lit(wanted).size()) / 50);
    }
}

TEST(Sfml, DistortingAFlatColourKeepsItOnAnAntiAliasedOrSrgbTarget) {
    SfmlHost host;
    const DrawList list = list_of(scene_of({spray("draw = 'sprite'\nsprite = 'smoke'\nsize = 40\ndistortion = {}")}),
                                  whole_pixel_views[0]);
    for (const bool is_srgb : {false, true}) {
        sf::ContextSettings settings{0, 0, is_srgb ? 0U : 4U};
        settings.sRgbCapable = is_srgb;
        sf::RenderTexture target;
        create(target, target_width, target_height, settings);
        target.clear({90, 120, 60});
        const Image wanted = pixels_of(target);
        target.clear();
        target.display();
        target.clear({90, 120, 60});
        tally = {};
        EXPECT_EQ(to_string(host.adapter.draw(target, list)), "");
        EXPECT_TRUE(tally.draws > 0 && pixels_of(target).pixels == wanted.pixels) << is_srgb;
    }
}

TEST(Sfml, ARenderTextureIsASpriteTheRightWayUpAndShowsWhatIsDrawnOnItLater) {
    SfmlHost host;
    host.target().setView(view_from({0, 0}, target_size));
    sf::RenderTexture picture;
    create(picture, 8, 8);
    const auto paint = [&](sf::Color top) {
        sf::RectangleShape band({8, 4});
        band.setFillColor(top);
        picture.clear(sf::Color::Blue);
        picture.draw(band);
        picture.display();
    };
    paint(sf::Color::Red);
    const Resources own = {.textures = {{"all", sfml_texture(picture)}}, .regions = {{"s", {"all", {2, 2, 4, 6}}}}};
    const World live = with(single("draw = 'sprite'\nsprite = 's'", "", own));
    const World read_back = with(single("draw = 'sprite'\nsprite = 's'\nfilter = 'linear'\nsize = 16", "", own));
    constexpr Color blue = {0, 0, 255};
    EXPECT_TRUE(pixel_at(host.show(live), 0, -2) == red && pixel_at(host.show(live), 0, -1) == blue);
    EXPECT_TRUE(pixel_at(host.show(read_back), 0, -7) == red && pixel_at(host.show(read_back), 0, 0) == blue);
    paint(sf::Color::White);
    EXPECT_EQ(pixel_at(host.show(live), 0, -2), white);
}

TEST(Sfml, AMaterialGetsItsValuesAndTheStatesShaderDrawsTheRest) {
    SfmlHost host;
    host.target().setView(view_from({0, 0}, target_size));
    sf::RenderTexture flipped;
    create(flipped, 2, 2);
    flipped.clear({0, 0, 51});
    flipped.display();
    sf::Shader paint;
    ASSERT_TRUE(paint.loadFromMemory(R"(uniform sampler2D blue;
        void main() { gl_FragColor = vec4(gl_TexCoord[7].xy, texture2D(blue, vec2(0.5)).b, gl_TexCoord[7].w); })",
                                     sf::Shader::Type::Fragment));
    paint.setUniform("blue", flipped.getTexture());
    sf::Shader swap;
    ASSERT_TRUE(swap.loadFromMemory(R"(uniform sampler2D image;
        void main() { gl_FragColor = (gl_Color * texture2D(image, gl_TexCoord[0].xy)).bgra; })",
                                    sf::Shader::Type::Fragment));
    swap.setUniform("image", sf::Shader::CurrentTexture);
    host.adapter.set_material("paint", &paint);

    // The last of them is in a second draw.
    World world = with(emitter("bursts = [{ count = 3001 }]\noffset.x = 'index / 75 - 20'\ndraw = 'square'\nsize = 3\n"
                               "material = { name = 'paint', x = 'index / 3000', y = 0.4, w = 1 }"));
    world.play(single("color = '#f00'\noffset.y = 20"));
    world.step();
    const Image found = host.show(world, &swap);
    EXPECT_LE(distance(pixel_at(found, 1, 0), {147, 102, 51}), 16);
    EXPECT_EQ(pixel_at(found, 20, 0), (Color{255, 102, 51}));
    EXPECT_EQ(pixel_at(found, 0, 20), (Color{0, 0, 255}));

    host.adapter.set_material("paint", nullptr);
    EXPECT_TRUE(pixel_at(host.show(world), 20, 0) == white && pixel_at(host.show(world), 0, 20) == red);
}

TEST(Sfml, WhatCannotBeDrawnIsAnErrorAndIsLoggedOnce) {
    SfmlHost host;
    heard.clear();
    const World world = with(single("material.name = 'paint'"));
    const auto errors = [&](sf::RenderTarget& target, const sf::Transform& transform = {}) {
        return to_string(host.adapter.draw(target, list_of(world, host.adapter.view_of(target, transform)), transform));
    };
    sf::RenderTexture unmade;
    EXPECT_TRUE(errors(unmade).ends_with("create it first\n") && !errors(unmade).empty() && heard.size() == 1);
    EXPECT_TRUE(errors(host.target(), sf::Transform().translate({NAN, 0})).ends_with("not finite\n"));
    EXPECT_EQ(errors(host.target(), sf::Transform().scale({0, 1})), "");
    host.target().setView(view_from({0, 0}, {0, 0}));
    EXPECT_TRUE(errors(host.target()).ends_with("not finite\n"));
    for (const float side : {1e-20F, 1e20F}) {
        host.target().setView(view_from({0, 0}, {side, 1}));
        const View view = host.adapter.view_of(host.target());
        EXPECT_TRUE(view.zoom >= 1.0F / 1024 && view.zoom <= 1024 && view.width >= 1 && view.width <= 100000);
    }
    host.target().setView(view_from({0, 0}, target_size));
    const sf::Shader unloaded;
    host.adapter.set_material("paint", &unloaded);
    EXPECT_TRUE(errors(host.target()).ends_with("has not been loaded\n"));
    const sf::Texture empty;
    EXPECT_EQ(sfml_texture(empty).width, 0);
}

const auto targets = testing::Values(HostKind{"sfml", std::make_unique<SfmlHost>});
INSTANTIATE_TEST_SUITE_P(Sfml, Adapter, targets, name_of_host);
INSTANTIATE_TEST_SUITE_P(Sfml, TexturedAdapter, targets, name_of_host);
INSTANTIATE_TEST_SUITE_P(Sfml, LostContext, targets, name_of_host);

} // namespace
} // namespace motes::test
