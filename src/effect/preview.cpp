#include "motes/effect.hpp"

namespace motes {

std::vector<ColliderDef> preview_colliders(const PreviewDef& preview, float scale) {
    std::vector<ColliderDef> colliders;
    for (const PreviewCollider& it : preview.colliders) {
        switch (it.type) {
        case PreviewShape::box: colliders.push_back({Box{it.center * scale, it.size * scale, it.rotation}}); break;
        case PreviewShape::circle: colliders.push_back({Circle{it.center * scale, it.radius * scale}}); break;
        case PreviewShape::segment:
            colliders.push_back({Segment{it.from * scale, it.to * scale, it.radius * scale}});
            break;
        case PreviewShape::chain:
            for (std::size_t i = 1; i < it.points.size() + (it.closed ? 1 : 0); ++i) {
                colliders.push_back(
                    {Segment{it.points[i - 1] * scale, it.points[i % it.points.size()] * scale, it.radius * scale}});
            }
            break;
        }
    }
    return colliders;
}

} // namespace motes
