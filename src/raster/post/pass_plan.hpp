// Which passes a list needs, what each is made from, and where it goes in the order.
#pragma once

#include "motes/stand_ins.hpp"
#include "raster/post/pass_picture.hpp"
#include "raster/post/trails.hpp"

#include <deque>

namespace motes::detail {

/// An emitter's marks go through those that it has in this order, and each takes the picture of the one before.
enum class PassKind : std::uint8_t { merge, blur, bloom, distortion };

struct PassJob {
    /// A batch of the list, or else another job's picture.
    struct Source {
        const Batch* batch = nullptr;
        PassJob* job = nullptr;

        bool operator==(const Source&) const = default;
    };

    PassKind kind = PassKind::merge;
    PassKey key = {};
    const Passes* passes = nullptr;
    std::vector<Source> sources = {};
    Trail* trail = nullptr; ///< For a blur.

    // It takes the place of the last batch that it is made from.
    std::size_t before = 0; ///< The index of the batch that it is drawn before.
    Batch look = {};        ///< That batch's layer, ground, palette and filter.
    bool is_shown = true;   ///< It is not only what another is made from.

    bool is_done = false;
    PassPicture picture = {};
    Array<Vertex> distortion = Array<Vertex>();
};

class PassPlan {
public:
    /// `trails` may be null if the list has no blur. Those that are still fading get jobs too.
    void make(const DrawList& list, std::list<Trail>* trails, StandIns& stand_ins);

    /// In the order in which they are drawn.
    std::span<PassJob* const> shown() const { return shown_; }
    /// Whether a batch of the list is not to be drawn as it is.
    bool replaces(std::size_t batch) const { return batch < is_replaced_.size() && is_replaced_[batch]; }

private:
    PassJob& job_for(PassKind kind, const PassKey& key, const Passes& passes);
    PassJob::Source join(PassKind kind, const PassKey& key, PassJob::Source source, const Batch& look,
                         std::size_t before);
    void add_batch(const Batch& batch, std::size_t index, bool blurs);
    void add_bloom(PassJob::Source source, const Batch& look, std::size_t before);
    void follow_trails(const DrawList& list, std::list<Trail>& trails);

    std::deque<PassJob> jobs_;
    std::map<std::tuple<PassKind, std::uint64_t, int, std::uint64_t>, PassJob*> by_key_;
    std::vector<PassJob*> shown_;
    std::vector<bool> is_replaced_;
};

} // namespace motes::detail
