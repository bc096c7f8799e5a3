// A sheet's JSON. Phaser reads Aseprite's `frameTags` and `duration`, and PixiJS reads TexturePacker's `animations`, so
// it has both.
#include "bake/color_table.hpp"

#include <nlohmann/json.hpp>

#include <cmath>
#include <set>

namespace motes {
namespace detail::baking {
namespace {

using Json = nlohmann::ordered_json;

// Bytes that are not UTF-8 become U+FFFD.
std::string json_text(const Json& value) {
    return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

// An object's members, one to a line. An ordered_json would search them all for each one that is added.
class Members {
public:
    void add(const std::string& key, const Json& value) {
        text_ += (text_.empty() ? "\n  " : ",\n  ") + json_text(key) + ": " + json_text(value);
    }
    std::string object() const { return "{" + text_ + "\n}"; }

private:
    std::string text_;
};

Json json_of(const SheetClip& clip, std::size_t number) {
    const SheetFrame& frame = clip.frames[number];
    const Region& region = frame.region;
    // Rounding each frame's start keeps the remainders from adding up.
    const auto start_of = [&](std::size_t n) { return std::llround(static_cast<double>(n) * 1000 / clip.fps); };
    return {{"frame", {{"x", region.x}, {"y", region.y}, {"w", region.width}, {"h", region.height}}},
            {"rotated", false},
            {"trimmed", region.width != clip.width || region.height != clip.height},
            {"spriteSourceSize", {{"x", frame.left}, {"y", frame.top}, {"w", region.width}, {"h", region.height}}},
            {"sourceSize", {{"w", clip.width}, {"h", clip.height}}},
            {"duration", std::max(1LL, start_of(number + 1) - start_of(number))},
            {"anchor", {{"x", double{clip.anchor.x} / clip.width}, {"y", double{clip.anchor.y} / clip.height}}}};
}

} // namespace
} // namespace detail::baking

std::string sheet_json(const SpriteSheet& sheet, std::string_view image_file, std::string_view key_prefix) {
    using namespace detail::baking;
    Members frames;
    Members animations;
    Json tags = Json::array();
    std::set<std::string> names;
    std::int64_t count = 0;
    for (const SheetClip& clip : sheet.clips) {
        const std::string wanted = clip.name.empty() ? "effect" : clip.name;
        std::string name = wanted;
        for (int number = 2; !names.insert(json_text(name)).second; ++number) {
            name = wanted + "_" + std::to_string(number);
        }
        Json tag = {
            {"name", name}, {"from", count}, {"to", count + std::ssize(clip.frames) - 1}, {"direction", "forward"}};
        if (!clip.loops) {
            tag["repeat"] = "1";
        }
        tag["blend"] = clip.blend == Blend::add ? "add" : clip.blend == Blend::multiply ? "multiply" : "normal";
        tags.push_back(std::move(tag));

        Json keys = Json::array();
        for (std::size_t number = 0; number < clip.frames.size(); ++number) {
            const std::string key = std::string(key_prefix) + std::to_string(count++);
            frames.add(key, json_of(clip, number));
            keys.push_back(key);
        }
        animations.add(name, keys);
    }
    Members meta;
    meta.add("app", "motes");
    meta.add("version", version());
    meta.add("image", image_file);
    meta.add("format", cut_to_fit(sheet.palette, sheet.image).empty() ? "RGBA8888" : "I8");
    meta.add("size", {{"w", sheet.image.width}, {"h", sheet.image.height}});
    meta.add("scale", "1");
    meta.add("frameTags", tags);
    return "{\"frames\": " + frames.object() + ",\n\"animations\": " + animations.object() +
           ",\n\"meta\": " + meta.object() + "}\n";
}

} // namespace motes
