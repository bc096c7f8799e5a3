// Allegro 4's primitives, on a 32-bit memory bitmap.
#include "drawing.hpp"

#define ALLEGRO_NO_MAGIC_MAIN
#define ALLEGRO_NO_FIX_CLASS
#define ALLEGRO_NO_COMPATIBILITY
#include <allegro.h>

#include <cstring>

namespace motes::bench {
namespace {

class Allegro : public Drawing {
public:
    explicit Allegro(const Settings& settings) : Drawing(settings) {
        require(shape_ <= Shape::circles, "Allegro 4 is timed on points, lines and circles");
        require(install_allegro(SYSTEM_NONE, &errno, nullptr) == 0, "Allegro starts");
        bitmap_.reset(create_bitmap_ex(32, width, height));
        for (int y = 0; y < height; ++y) { // It reaches its pixels only through these.
            bitmap_->line[y] = reinterpret_cast<unsigned char*>(screen_.data() + std::ptrdiff_t{y} * width);
        }
    }

    void frame() override {
        BITMAP* const target = bitmap_.get();
        for (const Stamp& stamp : stamps_) {
            int color = 0;
            std::memcpy(&color, &stamp.color, sizeof color);
            switch (shape_) {
            case Shape::points: putpixel(target, stamp.x, stamp.y, color); break;
            case Shape::lines: fastline(target, stamp.tail_x, stamp.tail_y, stamp.x, stamp.y, color); break;
            default: circlefill(target, stamp.x, stamp.y, 3, color);
            }
        }
    }

private:
    std::unique_ptr<BITMAP, decltype(&destroy_bitmap)> bitmap_ = {nullptr, destroy_bitmap};
};

} // namespace

std::unique_ptr<Work> make_allegro4(const Settings& settings) {
    return std::make_unique<Allegro>(settings);
}

} // namespace motes::bench
