// A piece of work that can be timed frame by frame, and that can show that it was done.
#pragma once

#include <motes/motes.hpp>

#include <algorithm>
#include <cmath>
#include <map>
#include <stdexcept>

namespace motes::bench {

/// What `bench_frames` was asked for, as NAME=VALUE.
class Settings {
public:
    explicit Settings(const std::string& text);

    const std::string& kind() const { return kind_; }
    std::string text(const std::string& name, const std::string& fallback) const;
    int number(const std::string& name, int fallback) const { return std::stoi(text(name, std::to_string(fallback))); }

private:
    std::string kind_;
    std::map<std::string, std::string> values_;
};

/// It is in its steady state once it has been made.
class Work {
public:
    virtual ~Work() = default;

    virtual void frame() = 0;
    /// The particles or marks in the latest frame.
    virtual std::size_t count() const = 0;
    /// Throws if the work has not been done. Returns any figures that describe it.
    virtual std::map<std::string, double> check() = 0;
};

inline void require(bool is_true, const std::string& what) {
    if (!is_true) {
        throw std::runtime_error("failed check: " + what);
    }
}

inline bool is_near(double found, double expected, double share) {
    return std::abs(found - expected) <= share * std::abs(expected);
}

Effect load(const std::string& name, const Resources& resources = {});

/// The mean depth of the fountain's live particles below their source, from its equations of motion.
double fountain_depth();

std::unique_ptr<Work> make_scene(const Settings& settings);
std::unique_ptr<Work> make_battle(const Settings& settings);
std::unique_ptr<Work> make_debris(const Settings& settings);
std::unique_ptr<Work> make_matter(const Settings& settings);
std::unique_ptr<Work> make_screen(const Settings& settings);
std::unique_ptr<Work> make_floor(const Settings& settings);
std::unique_ptr<Work> make_linked_list(const Settings& settings);

} // namespace motes::bench
