// Loaders, effects and watchers.
#include "capi/handles.hpp"
#include "motes/renderer.h"

namespace motes::capi {
namespace {

// The files that a loader has been given in place of a reader.
struct Files {
    std::map<std::string, std::string> given;
    std::vector<std::string> wanted; // By the latest load.
};

FileReader reader_over(const std::shared_ptr<Files>& files) {
    return [files](const std::string& path) -> Result<std::string> {
        if (std::find(files->wanted.begin(), files->wanted.end(), path) == files->wanted.end()) {
            files->wanted.push_back(path);
        }
        const auto found = files->given.find(path);
        if (found == files->given.end()) {
            return unreadable(path);
        }
        return found->second;
    };
}

struct Loader : LoadOptions {
    std::shared_ptr<Files> files = {}; // What its reader reads, if that is not the disk's or the game's.
};

Table<Loader>& loaders() {
    return table<Loader>("loader");
}

template <class Body>
auto with_loader(motes_loader loader, const Body& body) {
    return loader.id == 0 ? body(Loader()) : body(*loaders().use(loader.id));
}

template <class T, class Make>
bool add_resource(const char* function, motes_loader loader, std::map<std::string, T> Resources::*kind,
                  const char* name, const Make& make) {
    return guarded(function, [&] {
        Result<T> made = make();
        if (succeeded(made)) {
            (loaders().use(loader.id)->resources.*kind)[needed(name, "name")] = std::move(made.value());
        }
        return static_cast<bool>(made);
    });
}

bool add_texture(const char* function, motes_loader loader, const char* name, const Texture& texture) {
    return add_resource(function, loader, &Resources::textures, name,
                        [&] { return texture.handle != 0 ? texture : throw BadCall{"got 0 for handle"}; });
}

motes_effect handle_of(const Result<Effect>& loaded) {
    return {succeeded(loaded) ? effects().add({loaded.value()}) : 0};
}

template <class Load>
motes_effect load_with(motes_loader loader, const Load& load) {
    return handle_of(with_loader(loader, [&](const Loader& it) {
        if (it.files) {
            it.files->wanted.clear();
        }
        return load(it);
    }));
}

// A Watcher, and the handles that follow its effects.
struct Watching {
    Watcher watcher;
    std::map<std::string, std::uint64_t> handles = {};
};

Table<Watching>& watchers() {
    return table<Watching>("watcher");
}

} // namespace
} // namespace motes::capi

using namespace motes;
using namespace motes::capi;

// These three views are of string literals, which end in a zero.

const char* motes_version() {
    return version().data();
}

const char* motes_builtin_effect_name(size_t index) {
    return index < builtin_effects().size() ? builtin_effects()[index].name.data() : nullptr;
}

const char* motes_builtin_effect_text(const char* name) {
    return guarded(__func__, [&] {
        const Result<BuiltinEffect> found = find_builtin_effect(needed(name, "name"));
        return succeeded(found) ? found.value().text.data() : nullptr;
    });
}

const char* motes_effect_keys() {
    return guarded(__func__, [] {
        static const std::string keys = effect_keys();
        return keys.c_str();
    });
}

size_t motes_parse_palette(const void* bytes, size_t size, motes_color* colors, size_t capacity) {
    return guarded(__func__, [&]() -> size_t {
        const auto palette = parse_palette({static_cast<const char*>(needed(bytes, "bytes")), size});
        if (!succeeded(palette)) {
            return 0;
        }
        std::copy_n(to_c(palette.value().data()), std::min(capacity, palette.value().size()),
                    needed(colors, capacity, "colors").data());
        return palette.value().size();
    });
}

const motes_color* motes_named_palette(const char* name, size_t* count) {
    const std::span<const Color> palette = named_palette(name != nullptr ? name : "");
    if (count != nullptr) {
        *count = palette.size();
    }
    return to_c(palette.data());
}

motes_loader motes_loader_create() {
    return guarded(__func__, [] { return motes_loader{loaders().add({})}; });
}

void motes_loader_destroy(motes_loader loader) {
    guarded(__func__, [&] { loaders().remove(loader.id); });
}

void motes_loader_set_reader(motes_loader loader, motes_read_function* read, motes_release_function* release,
                             void* context) {
    guarded(__func__, [&] {
        needed(read, "read");
        const auto it = loaders().use(loader.id);
        it->reader = reader_of(read, release, context);
        it->files.reset();
    });
}

bool motes_loader_set_file(motes_loader loader, const char* path, const void* bytes, size_t size) {
    return guarded(__func__, [&] {
        const std::string name = needed(path, "path");
        const auto it = loaders().use(loader.id);
        if (!it->files) {
            auto files = std::make_shared<Files>();
            it->reader = reader_over(files);
            it->files = std::move(files);
        }
        if (bytes != nullptr) {
            it->files->given.insert_or_assign(name, std::string(static_cast<const char*>(bytes), size));
        } else {
            it->files->given.erase(name);
        }
        return true;
    });
}

const char* motes_loader_get_wanted_file(motes_loader loader, size_t index) {
    return guarded(__func__, [&] {
        const auto it = loaders().use(loader.id);
        return it->files && index < it->files->wanted.size() ? it->files->wanted[index].c_str() : nullptr;
    });
}

bool motes_loader_add_image(motes_loader loader, const char* name, const motes_color* pixels, int width, int height) {
    return add_resource(__func__, loader, &Resources::images, name,
                        [&] { return image_from(pixels, width, height, width); });
}

bool motes_loader_add_png(motes_loader loader, const char* name, const void* bytes, size_t size) {
    return add_resource(__func__, loader, &Resources::images, name, [&] {
        return parse_png({static_cast<const char*>(needed(bytes, "bytes")), size});
    });
}

bool motes_loader_add_texture(motes_loader loader, const char* name, uint64_t handle, int width, int height,
                              bool premultiplied) {
    return add_texture(__func__, loader, name, {handle, width, height, premultiplied});
}

bool motes_loader_add_readable_texture(motes_loader loader, const char* name, uint64_t handle, int width, int height,
                                       bool premultiplied) {
    return add_texture(__func__, loader, name, {handle, width, height, premultiplied, true});
}

bool motes_loader_add_region(motes_loader loader, const char* name, const char* atlas, motes_region region) {
    return add_resource(__func__, loader, &Resources::regions, name, [&] {
        return AtlasRegion{needed(atlas, "atlas"), {region.x, region.y, region.width, region.height}};
    });
}

bool motes_loader_add_read_back(motes_loader loader, const char* name, const motes_color* pixels, int width,
                                int height) {
    return guarded(__func__, [&] {
        const auto it = loaders().use(loader.id);
        const auto texture = it->resources.textures.find(needed(name, "name"));
        if (texture == it->resources.textures.end() || texture->second.width != width ||
            texture->second.height != height) {
            throw BadCall{"got a name that is not that of a texture of this size"};
        }
        Image image = image_from(pixels, width, height, width);
        if (std::all_of(image.pixels.begin(), image.pixels.end(), [](Color pixel) { return pixel.a == 0; })) {
            return false;
        }
        if (texture->second.premultiplied) {
            std::transform(image.pixels.begin(), image.pixels.end(), image.pixels.begin(), unpremultiply);
        }
        it->resources.images[name] = std::move(image);
        return true;
    });
}

bool motes_loader_add_motion(motes_loader loader, const char* name, motes_motion_function* motion, void* context) {
    const auto run = [=](const MotionBlock& block) {
        const motes_motion_block arrays = {
            {block.instance.id},
            block.count,
            block.x.data(),
            block.y.data(),
            block.vx.data(),
            block.vy.data(),
            block.life.data(),
            block.age.data(),
            block.dt.data(),
            block.random.data(),
            {block.data[0].data(), block.data[1].data(), block.data[2].data(), block.data[3].data()}};
        motion(&arrays, context);
    };
    return add_resource(__func__, loader, &Resources::motions, name, [&] {
        needed(motion, "motion");
        return Motion(run);
    });
}

void motes_loader_set_motions_optional(motes_loader loader, bool optional) {
    guarded(__func__, [&] { loaders().use(loader.id)->resources.motions_optional = optional; });
}

void motes_loader_set_report_hits(motes_loader loader, bool report) {
    guarded(__func__, [&] { loaders().use(loader.id)->report_hits = report; });
}

motes_effect motes_load_effect(motes_loader loader, const char* path) {
    const auto load = [&](const LoadOptions& options) { return load_effect(needed(path, "path"), options); };
    return guarded(__func__, [&] { return load_with(loader, load); });
}

motes_effect motes_load_effect_text(motes_loader loader, const char* text, size_t size, const char* path) {
    const auto load = [&](const LoadOptions& options) {
        std::string_view whole(needed(text, "text"), size);
        whole.remove_suffix(whole.ends_with('\0') ? 1 : 0); // The size came from sizeof.
        return load_effect_text(whole, path != nullptr ? path : "", options);
    };
    return guarded(__func__, [&] { return load_with(loader, load); });
}

motes_effect motes_load_builtin_effect(const char* name) {
    return guarded(__func__, [&] { return handle_of(load_builtin_effect(needed(name, "name"))); });
}

void motes_effect_destroy(motes_effect effect) {
    guarded(__func__, [&] {
        if (effect.id != 0 && effects().get(effect.id).is_watched) {
            throw BadCall{"got an effect that a watcher owns"};
        }
        effects().remove(effect.id);
    });
}

motes_watcher motes_watcher_create(motes_loader loader, double interval) {
    const auto make = [&](const Loader& it) {
        WatcherDef def = {it, interval, report};
        if (it.files) { // The two may be used on different threads.
            def.load.reader = reader_over(std::make_shared<Files>(*it.files));
        }
        return Watcher(std::move(def));
    };
    return guarded(__func__, [&] { return motes_watcher{watchers().add({with_loader(loader, make)})}; });
}

void motes_watcher_destroy(motes_watcher watcher) {
    guarded(__func__, [&] {
        if (watcher.id != 0) {
            const auto watching = watchers().use(watcher.id);
            for (const auto& [path, id] : watching->handles) {
                effects().remove(id);
            }
            watchers().remove(watcher.id);
        }
    });
}

motes_effect motes_watcher_get_effect(motes_watcher watcher, const char* path) {
    return guarded(__func__, [&] {
        const auto watching = watchers().use(watcher.id);
        std::uint64_t& id = watching->handles[needed(path, "path")];
        id = id != 0 ? id : effects().add({watching->watcher.effect(path), true});
        return motes_effect{id};
    });
}

size_t motes_watcher_poll(motes_watcher watcher, const motes_world* worlds, size_t world_count) {
    const char* const function = __func__;
    return guarded(function, [&] {
        const std::span<const motes_world> players = needed(worlds, world_count, "worlds");
        const auto watching = watchers().use(watcher.id);
        std::size_t count = 0;
        for (const Reload& reload : watching->watcher.poll()) {
            if (reload.new_effect) {
                ++count;
                effects().set(watching->handles.at(reload.path), {reload.new_effect, true});
                for (const motes_world player : players) {
                    with_world(function, player,
                               [&](World& world) { world.replace(reload.old_effect, reload.new_effect); });
                }
            }
        }
        return count;
    });
}
