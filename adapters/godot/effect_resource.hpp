// MotesEffect: an effect as a resource.
#pragma once

#include "godot/binding/classes.hpp"
#include "godot/project_files.hpp"

#include <motes/effect.hpp>

#include <chrono>

namespace motes::godot {

/// It is built in, or from a file, or from text that is kept in a scene.
class EffectResource : public Native {
public:
    using Native::Native;
    static ClassDef class_def();

    /// The last version that was good. It is empty if none has been.
    const Effect& effect() const { return effect_; }
    /// Those of the latest load, one to a line.
    const std::string& errors() const { return errors_; }
    /// It changes with each load.
    int revision() const { return revision_; }
    /// It changes when the resource becomes another effect, rather than a new version of the same.
    int identity() const { return identity_; }

    void set_file(const std::string& path);
    void set_builtin_name(const std::string& name);
    void set_source(const std::string& text);
    /// Returns false if the file could not be written.
    bool save(const std::string& path);
    /// Loads it again if its file, or an image or effect that it names, has changed. Most calls only read the clock.
    void poll();

    std::uint32_t usage_of(std::string_view property, std::uint32_t usual) const override;

private:
    std::string shown_source() const;
    void load();
    void take(const Result<Effect>& loaded);

    std::string file_;
    std::string builtin_name_;
    std::string source_;
    bool is_edited_ = false; // Its source is not what its file holds.

    Effect effect_;
    std::string errors_;
    int revision_ = 0;
    int identity_ = 0;
    FileWatch watch_;
    std::chrono::steady_clock::time_point next_poll_;
};

} // namespace motes::godot
