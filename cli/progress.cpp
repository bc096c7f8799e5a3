#include "progress.hpp"

#include "interruption.hpp"

#include <fmt/format.h>

#include <utility>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace motes::cli {
namespace {

constexpr std::chrono::milliseconds refresh_time{100};

} // namespace

Progress::Progress() : is_shown_(isatty(2) != 0), next_(std::chrono::steady_clock::now() + 2 * refresh_time) {}

bool Progress::update(const std::string& name, int done, int count) {
    pass_ = name != name_ ? 1 : done < done_ ? pass_ + 1 : pass_;
    name_ = name;
    done_ = done;
    if (const auto now = std::chrono::steady_clock::now(); is_shown_ && now >= next_) {
        next_ = now + refresh_time;
        const std::string line = count > 0 ? fmt::format("{:.30}: pass {}, frame {} of {} ({}%)", name, pass_, done,
                                                         count, 100 * done / count)
                                           : fmt::format("{:.30}: measuring", name);
        fmt::print(stderr, "\r{:<{}}", line, std::max<std::size_t>(length_, 1));
        length_ = line.size();
    }
    return interruption() == 0;
}

void Progress::say(const std::string& lines) {
    if (!lines.empty() && said_.insert(lines).second) {
        erase();
        fmt::print(stderr, "{}", lines);
    }
}

void Progress::erase() {
    if (length_ > 0) {
        std::fprintf(stderr, "\r%*s\r", static_cast<int>(std::exchange(length_, 0)), "");
    }
}

} // namespace motes::cli
