// Noticing that Allegro has been shut down, and has taken every bitmap with it, even if it has been started again.
#pragma once

#include <allegro5/allegro.h>

#include <cstdint>

namespace motes::detail {

/// Allegro has no call for that. But it destroys its event queues when it ends, and a queue then tells the sender of
/// each event that is still in it.
class ShutdownWatch {
public:
    /// Allegro must be running.
    ShutdownWatch() {
        al_init_user_event_source(&source_);
        if (queue_ != nullptr) {
            al_register_event_source(queue_, &source_);
            ALLEGRO_EVENT event = {};
            event.user.type = ALLEGRO_GET_EVENT_TYPE('m', 'o', 't', 'e');
            event.user.data1 = reinterpret_cast<std::intptr_t>(this);
            al_emit_user_event(&source_, &event, [](ALLEGRO_USER_EVENT* dropped) {
                // NOLINTNEXTLINE(performance-no-int-to-ptr)
                reinterpret_cast<ShutdownWatch*>(dropped->data1)->has_ended_ = true;
            });
        }
    }
    ShutdownWatch(const ShutdownWatch&) = delete;

    ~ShutdownWatch() {
        if (!has_ended() && queue_ != nullptr) {
            al_destroy_event_queue(queue_);
        }
        al_destroy_user_event_source(&source_);
    }

    bool has_ended() const { return has_ended_ || !al_is_system_installed(); }

private:
    ALLEGRO_EVENT_QUEUE* queue_ = al_create_event_queue();
    ALLEGRO_EVENT_SOURCE source_ = {};
    bool has_ended_ = false;
};

} // namespace motes::detail
