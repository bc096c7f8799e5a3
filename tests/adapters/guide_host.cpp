// The adapter of docs/guides/writing-an-adapter.md, as it stands there.
#include "fixture.hpp"
#include "opengl_target.hpp"

#include <unordered_map>

#define glDrawElements(...) (++motes::test::tally.draws, glDrawElements(__VA_ARGS__))
#include "writing-an-adapter_1.inc"

namespace motes::test {
namespace {

class GuideHost : public OpenGlTarget<Host> {
public:
    GuideHost() : OpenGlTarget(SDL_GL_CONTEXT_PROFILE_COMPATIBILITY, 2, 1) {
        glOrtho(0, target_width, target_height, 0, -1, 1);
    }

    Diagnostics draw(const DrawList& list) override {
        adapter_.draw(list);
        EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
        return {};
    }

private:
    ParticleRenderer adapter_;
};

INSTANTIATE_TEST_SUITE_P(Guide, Adapter, testing::Values(HostKind{"guide", std::make_unique<GuideHost>}), name_of_host);

} // namespace
} // namespace motes::test
