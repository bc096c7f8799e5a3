// thread_pool: a ParallelFor for games that have no job system.
#include "base/tasks.hpp"
#include "motes/threads.hpp"

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>

namespace motes {
namespace {

// A frame has several tasks with short gaps between them, and waking a thread takes about as long as this.
constexpr std::chrono::microseconds patience(100);

class Crew {
public:
    explicit Crew(std::size_t helpers) {
        try {
            while (helpers_.size() < helpers) {
                helpers_.emplace_back([this] { help(); });
            }
        } catch (const std::exception&) { // The results are the same with fewer.
        }
    }
    Crew(const Crew&) = delete;

    ~Crew() {
        is_ending_ = true;
        wake_helpers();
        for (std::thread& helper : helpers_) {
            helper.join();
        }
    }

    void run(std::size_t count, Task task) {
        if (is_busy_.exchange(true)) {
            for (std::size_t chunk = 0; chunk < count; ++chunk) {
                task(chunk);
            }
            return;
        }
        task_ = task;
        count_ = count;
        unfinished_ = count;
        unclaimed_ = count;
        wake_helpers();
        work();
        while (unfinished_ > 0) {
            std::this_thread::yield();
        }
        is_busy_ = false;
    }

private:
    // The task is read only after a chunk has been claimed: until that is finished, it cannot be replaced.
    void work() {
        for (std::size_t left = unclaimed_; left > 0; left = unclaimed_) {
            if (unclaimed_.compare_exchange_weak(left, left - 1)) {
                task_(count_ - left);
                unfinished_ -= 1;
            }
        }
    }

    void help() {
        const auto is_called = [this] { return unclaimed_ > 0 || is_ending_; };
        while (!is_ending_) {
            work();
            const auto bedtime = std::chrono::steady_clock::now() + patience;
            while (!is_called() && std::chrono::steady_clock::now() < bedtime) {
                std::this_thread::yield();
            }
            if (!is_called()) {
                std::unique_lock lock(sleep_);
                alarm_.wait(lock, is_called);
            }
        }
    }

    void wake_helpers() {
        const std::lock_guard lock(sleep_); // Or one that is about to sleep could miss this.
        alarm_.notify_all();
    }

    Task task_;
    std::size_t count_ = 0;
    std::atomic<std::size_t> unclaimed_ = 0;
    std::atomic<std::size_t> unfinished_ = 0;
    std::atomic<bool> is_busy_ = false;
    std::atomic<bool> is_ending_ = false;
    std::mutex sleep_;
    std::condition_variable alarm_;
    std::vector<std::thread> helpers_;
};

#if defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__)
constexpr int most_threads = 1;
#else
constexpr int most_threads = detail::most_chunks;
#endif

} // namespace

ParallelFor thread_pool(int threads) {
    const int helpers = std::clamp(threads, 1, most_threads) - 1;
    if (helpers == 0) {
        return {};
    }
    return [crew = std::make_shared<Crew>(helpers)](std::size_t count, Task task) { crew->run(count, task); };
}

} // namespace motes
