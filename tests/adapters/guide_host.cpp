// The adapter of docs/guides/writing-an-adapter.md, as it stands there.
#include "fixture.hpp"
#include "opengl_target.hpp"

#include <unordered_map>
#include <utility>

#define glDrawElements(...) (++motes::test::tally.draws, glDrawElements(__VA_ARGS__))
#define glDeleteTextures(...) (++motes::test::tally.textures_freed, glDeleteTextures(__VA_ARGS__))
#include "writing-an-adapter_1.inc"

namespace motes::test {
namespace {

class GuideHost : public OpenGlTarget<Host> {
public:
    GuideHost() : OpenGlTarget(SDL_GL_CONTEXT_PROFILE_COMPATIBILITY, 2, 1) {
        glOrtho(0, target_width, target_height, 0, -1, 1);
    }

    Diagnostics draw(const DrawList& list) override { return draw_slice(list, {}); }
    Diagnostics draw_slice(const DrawList& list, const Slice& slice) override {
        adapter_.draw(list, slice);
        EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
        return {};
    }

private:
    ParticleRenderer adapter_;
};

TEST(Guide, ATextureIsFreedAfterItsEffect) {
    GuideHost host;
    tally = {};
    host.draw(list_of(with(single("draw = 'sprite'\nsprite = 'art'", "", pictures)), whole_pixel_views[0]));
    EXPECT_EQ(tally.textures_freed, 0);
    host.draw(DrawList());
    EXPECT_EQ(tally.textures_freed, 1);
}

INSTANTIATE_TEST_SUITE_P(Guide, Adapter, testing::Values(HostKind{"guide", std::make_unique<GuideHost>, true, false}),
                         name_of_host);

} // namespace
} // namespace motes::test
