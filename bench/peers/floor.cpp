// The floor: a bare stream that moves the fountain's bytes and does next to nothing with them. For each particle it
// changes 20 bytes, reads 12 more, and writes a mark's 20. No engine that keeps its particles in memory can beat it.
#include "work.hpp"

#include <hwy/aligned_allocator.h>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "peers/floor.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace motes::bench::HWY_NAMESPACE {

// Columns 0 to 4 change, 5 to 7 are read, and 8 to 12 are written.
void stream(float* cells, std::size_t stride, std::size_t count) {
    namespace hn = hwy::HWY_NAMESPACE;
    const hn::ScalableTag<float> floats;
    for (std::size_t i = 0; i < count; i += hn::Lanes(floats)) {
        const auto at = [&](std::size_t column) { return cells + column * stride + i; };
        const auto step = hn::Load(floats, at(5)) + hn::Load(floats, at(6)) + hn::Load(floats, at(7));
        for (std::size_t column = 0; column < 5; ++column) {
            const auto value = hn::Load(floats, at(column)) + step;
            hn::Store(value, floats, at(column));
            hn::Store(value, floats, at(8 + column));
        }
    }
}

} // namespace motes::bench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace motes::bench {
namespace {

HWY_EXPORT(stream);

class Floor : public Work {
public:
    explicit Floor(std::size_t count)
        : count_(count / 16 * 16), stride_(count_ | 16U), cells_(hwy::AllocateAligned<float>(13 * stride_)) {
        std::fill_n(cells_.get(), 13 * stride_, 1.0F);
    }

    void frame() override {
        HWY_DYNAMIC_DISPATCH(stream)(cells_.get(), stride_, count_);
        expected_ += 3;
    }
    std::size_t count() const override { return count_; }

    std::map<std::string, double> check() override {
        for (std::size_t column = 8; column < 13; ++column) {
            const float* const first = cells_.get() + column * stride_;
            require(static_cast<std::size_t>(std::count(first, first + count_, expected_)) == count_, "every cell");
        }
        return {};
    }

private:
    std::size_t count_;
    std::size_t stride_; // An odd number of cache lines, so that the columns do not compete for one cache set.
    hwy::AlignedFreeUniquePtr<float[]> cells_; // NOLINT(modernize-avoid-c-arrays)
    float expected_ = 1;
};

} // namespace

std::unique_ptr<Work> make_floor(const Settings& settings) {
    return std::make_unique<Floor>(settings.number("live", 100000));
}

} // namespace motes::bench
#endif
