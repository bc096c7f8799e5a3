// Carrying out the passes of a list.
#pragma once

#include "raster/post/pass_plan.hpp"

namespace motes::detail {

/// It holds only memory to reuse.
class PassRunner {
public:
    /// Makes the job's picture or distortion, and those that it is made from, unless that has been done. Returns false
    /// if memory runs out.
    [[nodiscard]] bool run(PassJob& job, const DrawList& list, double time, StandIns& stand_ins);

private:
    bool run_with_batches(PassJob& job, const DrawList& list, double time);
    bool blur(PassJob& job, const DrawList& list, double time);
    bool turn_back(const ListFacts& facts);

    Workshop workshop_;
    std::vector<Batch> batches_;
    ColumnStore turned_;
    std::vector<Cells> areas_;
};

} // namespace motes::detail
