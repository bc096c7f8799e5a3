#include "godot/effect_resource.hpp"

#include <motes/io.hpp>

#include <mutex>

namespace motes::godot {
namespace {

// In Godot a signal needs only to be connected.
Result<Effect> load_with_hits(const std::string& text, const std::string& path, const FileReader& reader) {
    return load_effect_text(text, path, {.reader = reader, .report_hits = true});
}

// Instances of one Effect are stepped together, so all resources with one name share theirs.
Result<Effect> shared_builtin(const BuiltinEffect& builtin) {
    static std::mutex mutex;
    static std::map<std::string_view, Effect> effects;
    const std::lock_guard lock(mutex);
    Effect& effect = effects[builtin.name];
    if (!effect) {
        effect = load_with_hits(std::string(builtin.text), std::string(builtin.name), read_project_file).value();
    }
    return effect;
}

Variant make_builtin(Arguments given) {
    Variant resource = instantiate("MotesEffect");
    Native::of<EffectResource>(resource.object())->set_builtin_name(given[0].text());
    return resource;
}

std::vector<Variant> builtin_names() {
    std::vector<Variant> names;
    for (const BuiltinEffect& builtin : builtin_effects()) {
        names.emplace_back(builtin.name);
    }
    return names;
}

} // namespace

ClassDef EffectResource::class_def() {
    using Self = EffectResource;
    ClassBuilder<Self> it("MotesEffect", "Resource");
    it.property({.type = Type::string, .name = "file", .usage = is_stored}, &Self::file_,
                [](Self& self, const Variant& value) { self.set_file(value.text()); });
    const std::string choices = Variant(",").call("join", Variant::list(Type::strings, builtin_names())).text();
    it.property({Type::string, "builtin_name", "", Hint::choice, choices}, &Self::builtin_name_,
                [](Self& self, const Variant& value) { self.set_builtin_name(value.text()); });
    it.property({Type::string, "source", "", Hint::multiline_text}, &Self::shown_source,
                [](Self& self, const Variant& value) { self.set_source(value.text()); });
    it.method("get_errors", {}, Slot{Type::string}, [](Self& self, Arguments) { return Variant(self.errors_); });
    it.function("builtin", {{Type::string, "name"}}, Slot{Type::object, "", "MotesEffect"}, make_builtin);
    it.function("builtin_names", {}, Slot{Type::strings},
                [](Arguments) { return Variant::list(Type::strings, builtin_names()); });
    return it;
}

std::uint32_t EffectResource::usage_of(std::string_view property, std::uint32_t usual) const {
    if (property == "source") {
        return is_edited_ ? usual : usual & ~is_stored;
    }
    return property == "builtin_name" && !file_.empty() ? 0 : usual;
}

// What is not UTF-8 has an error that says so, and Godot would give another for each of its bytes.
std::string EffectResource::shown_source() const {
    return source_.find('\0') == std::string::npos ? source_ : "";
}

void EffectResource::set_file(const std::string& path) {
    if (path.empty() && file_.empty()) {
        return;
    }
    identity_ += builtin_name_.empty() ? 0 : 1;
    builtin_name_.clear();
    file_ = path;
    is_edited_ = path.empty();
    load();
}

void EffectResource::set_builtin_name(const std::string& name) {
    if (name == builtin_name_) {
        return;
    }
    builtin_name_ = name;
    identity_ += 1;
    effect_ = {};
    source_.clear();
    file_.clear();
    is_edited_ = false;
    load();
    object.call("set_name", name);
    object.call("notify_property_list_changed");
}

void EffectResource::set_source(const std::string& text) {
    if (text == shown_source()) {
        return;
    }
    identity_ += builtin_name_.empty() ? 0 : 1;
    builtin_name_.clear();
    source_ = text;
    is_edited_ = true;
    load();
}

bool EffectResource::save(const std::string& path) {
    if (!is_edited_ && path == file_) { // The file may be newer.
        return true;
    }
    if (!write_project_file(path, Variant::of_bytes(source_))) {
        return false;
    }
    if (file_.empty() || path == file_) {
        set_file(path);
    }
    return true;
}

void EffectResource::poll() {
    const auto now = std::chrono::steady_clock::now();
    if (now < next_poll_) {
        return;
    }
    next_poll_ = now + std::chrono::milliseconds(250);
    const std::string path = object.call("get_path").text();
    const bool has_moved = path != file_ && Variant(path).call("get_extension").call("to_lower").text() == "toml";
    if (has_moved) {
        file_ = path;
    }
    if (has_moved || watch_.has_changed()) {
        load();
    }
}

void EffectResource::load() {
    watch_ = {};
    if (!builtin_name_.empty()) {
        const Result<BuiltinEffect> builtin = find_builtin_effect(builtin_name_);
        source_ = builtin ? builtin.value().text : "";
        take(builtin ? shared_builtin(builtin.value()) : builtin.diagnostics());
        return;
    }
    if (!file_.empty() && !is_edited_) {
        const Result<std::string> bytes = watch_.read(file_);
        if (!bytes) {
            take(bytes.diagnostics());
            return;
        }
        source_ = bytes.value();
    }
    if (file_.empty() && source_.empty()) {
        take(Effect());
        return;
    }
    take(load_with_hits(source_, file_.empty() ? "res://MotesEffect" : file_,
                        [this](const std::string& path) { return watch_.read(path); }));
}

void EffectResource::take(const Result<Effect>& loaded) {
    std::ranges::for_each(loaded.diagnostics(), report);
    effect_ = loaded.value_or(effect_);
    errors_ = loaded ? "" : to_string(loaded.diagnostics());
    revision_ += 1;
    object.call("emit_changed");
}

} // namespace motes::godot
