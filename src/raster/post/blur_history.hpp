// The picture that a blur carries from step to step.
#pragma once

#include "base/passes.hpp"
#include "raster/post/workshop.hpp"

namespace motes::detail {

class BlurHistory {
public:
    /// What one step has left.
    struct Picture {
        Islands islands;
        std::vector<Cells> parts; ///< From left to right. No two overlap, and all levels outside them are 0.
    };

    explicit BlurHistory(std::shared_ptr<const BlurPass> pass) : pass_(std::move(pass)) {}

    /// Runs the steps that have fallen due by that time, with the marks that the workshop has drawn. If none has, it
    /// runs the latest afresh. Returns false, and is left clear, if memory runs out.
    [[nodiscard]] bool update(double time, const TexelGrid& grid, Workshop& workshop);
    void clear();
    [[nodiscard]] bool copy_from(const BlurHistory& other);

    /// Those of the latest result.
    std::span<const Cells> parts() const { return shown().parts; }
    /// Writes an area of it that is in one island. `entries` are written too if its colours are steps.
    void show(const Cells& area, Target target, Color* pixels, std::uint16_t* entries, std::size_t pitch) const;
    /// The area of the island that holds a part.
    Cells island_of(const Cells& part) const { return shown().islands.holding(part).area; }

private:
    // `latest` is made from `past`, and can be made again.
    struct Track {
        Picture past;
        Picture latest;
    };

    int planes() const { return pass_->ramp ? 1 : 4; }
    std::int64_t age_of_track(std::size_t track, std::int64_t step) const;
    const Picture& shown() const;
    bool run_step(std::int64_t number, const TexelGrid& grid, Track& track, Workshop& workshop) const;
    bool rescale(double factor, const Cells& clip, Picture& picture) const;

    std::shared_ptr<const BlurPass> pass_;
    std::optional<std::int64_t> step_; // The latest, counted from the start of time.
    float scale_ = 1;
    std::array<Track, 2> tracks_;
};

} // namespace motes::detail
