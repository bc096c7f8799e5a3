#include "sfml/camera.hpp"

#include "host_camera.hpp"
#include "sfml/version.hpp"

namespace motes::detail::sfml {

Result<Camera> camera_of(const sf::RenderTarget& target, const sf::Transform& transform, const Axes& axes) {
    if (target.getSize().x == 0 || target.getSize().y == 0) {
        return Diagnostic{Problem::unsupported, "SFML could not draw: the target has no size, so create it first"};
    }
    const sf::View& seen = target.getView();
    const Region viewport = region_of(target.getViewport(seen));
    const double width = viewport.width;
    const double height = viewport.height;
    const float* const matrix = transform.getMatrix();
    // The view's own transform is in floats, so it is made again from its parts.
    const Affine from_world = Affine{matrix[0], matrix[1], matrix[4], matrix[5], matrix[12], matrix[13]}
                                  .then(Affine::moving(-seen.getCenter().x, -seen.getCenter().y))
                                  .then(Affine::turning(-degrees_of(seen)))
                                  .then(Affine::scaling(width / seen.getSize().x, height / seen.getSize().y))
                                  .then(Affine::moving(width / 2, height / 2));
    if (!from_world.is_finite() || !std::isnormal(axes.pixels_per_unit)) {
        return Diagnostic{Problem::unsupported, "SFML could not draw: the target's view, the transform or the Axes has "
                                                "a size of 0 or a number that is not finite"};
    }
    if (viewport.width <= 0 || viewport.height <= 0 || !from_world.has_inverse()) {
        return Camera();
    }
    const auto [view, rest] = view_covering(viewport.width, viewport.height, from_world, axes);
    return Camera{view,
                  viewport,
                  {finite_float(rest.a), finite_float(rest.c), finite_float(rest.tx), finite_float(rest.b),
                   finite_float(rest.d), finite_float(rest.ty), 0, 0, 1}};
}

} // namespace motes::detail::sfml
