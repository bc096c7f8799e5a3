// From text to an EffectDef, remembering where each setting was written.
#pragma once

#include "io/places.hpp"
#include "motes/effect_def.hpp"
#include "motes/result.hpp"

#include <string>

namespace motes::detail {

/// An effect file that has been read but not validated. A setting that could not be read keeps its default.
class EffectFile {
public:
    EffectFile(std::string_view text, std::string_view name);

    /// False if the text was too broken to be worth validating.
    bool is_readable() const { return is_readable_; }
    const EffectDef& def() const { return def_; }
    EffectDef& def() { return def_; }

    /// Adds diagnostics that name keys, leaving out those that only follow from an earlier error.
    void add(const Diagnostics& diagnostics);
    bool failed() const;
    /// In the order of the file.
    Diagnostics diagnostics() const;

private:
    std::string name_;
    EffectDef def_;
    Places places_;
    Diagnostics diagnostics_;
    bool is_readable_ = false;
    bool lacks_lines_ = false;
};

} // namespace motes::detail
