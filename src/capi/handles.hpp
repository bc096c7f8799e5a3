// The objects behind C handles. An id is never used twice, not even for another kind of object, so a stale or mistaken
// handle finds nothing.
#pragma once

#include "capi/convert.hpp"

#include <atomic>
#include <memory>
#include <mutex>
#include <unordered_map>

namespace motes::capi {

inline std::atomic<std::uint64_t> last_id = 0;

template <class T>
class Table {
    struct Entry {
        explicit Entry(T value) : object(std::move(value)) {}
        T object;
        std::atomic<bool> is_in_use = false;
    };

public:
    /// An object, kept alive and reserved for one call.
    class InUse {
    public:
        explicit InUse(std::shared_ptr<Entry> entry) : entry_(std::move(entry)) {}
        InUse(const InUse&) = delete;
        ~InUse() { entry_->is_in_use.store(false, std::memory_order_release); }

        T& operator*() const { return entry_->object; }
        T* operator->() const { return &entry_->object; }

    private:
        std::shared_ptr<Entry> entry_;
    };

    explicit Table(const char* kind) : kind_(kind) {}

    std::uint64_t add(T object) {
        auto entry = std::make_shared<Entry>(std::move(object));
        const std::lock_guard lock(mutex_);
        return entries_.emplace(++last_id, std::move(entry)).first->first;
    }

    /// The object goes when no call is using it. Like free(NULL), removing the null handle is no error.
    void remove(std::uint64_t id) {
        if (id != 0) {
            const std::shared_ptr<Entry> doomed = find(id); // Its destructor runs after the lock's.
            const std::lock_guard lock(mutex_);
            entries_.erase(id);
        }
    }

    InUse use(std::uint64_t id) {
        std::shared_ptr<Entry> entry = find(id);
        if (entry->is_in_use.exchange(true, std::memory_order_acquire)) {
            throw BadCall{"came from a callback or a second thread, during another call with this ", kind_};
        }
        return InUse(std::move(entry));
    }

    /// These two are for a cheap value that threads share.
    T get(std::uint64_t id) {
        const std::shared_ptr<Entry> entry = find(id);
        const std::lock_guard lock(mutex_);
        return entry->object;
    }
    void set(std::uint64_t id, T value) {
        const std::shared_ptr<Entry> entry = find(id);
        const std::lock_guard lock(mutex_);
        std::swap(entry->object, value);
    }

private:
    std::shared_ptr<Entry> find(std::uint64_t id) {
        const std::lock_guard lock(mutex_);
        const auto found = entries_.find(id);
        return found != entries_.end() ? found->second
                                       : throw BadCall{id == 0 ? "got a null " : "got a destroyed or unknown ", kind_};
    }

    const char* kind_;
    std::mutex mutex_;
    std::unordered_map<std::uint64_t, std::shared_ptr<Entry>> entries_;
};

/// The one table of a kind of object. It is never destroyed: a game may call in from its own exit handlers, and by then
/// the allocator of a world that it left alive may be gone.
template <class T>
Table<T>& table(const char* kind) {
    static Table<T>& all = *new Table<T>(kind);
    return all;
}

struct SharedEffect {
    Effect effect;
    bool is_watched = false;
};

inline Table<SharedEffect>& effects() {
    return table<SharedEffect>("effect");
}

inline Table<World>& worlds() {
    return table<World>("world");
}

/// Runs `body(world)` as the body of a C function.
template <class Body>
auto with_world(const char* function, motes_world world, const Body& body) noexcept {
    return guarded(function, [&] { return body(*worlds().use(world.id)); });
}

} // namespace motes::capi
