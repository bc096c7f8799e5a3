#include "foreign_reader.hpp"

#include "flags.hpp"

#include <motes/bake.hpp>

#ifdef MOTES_HAS_SDL2_IMAGE
#include <SDL_image.h>
#endif
#ifdef MOTES_HAS_PLIST
#include <plist/plist.h>
#endif

#include <memory>
#include <numeric>
#include <regex>

namespace motes::cli {
namespace {

// SDL2_image would take the memory and the time for any size.
[[maybe_unused]] bool is_too_large(const std::string& svg) {
    const std::string rest = svg.substr(std::min(svg.find("<svg"), svg.size()), 4096);
    const std::string tag = rest.substr(0, rest.find('>'));
    const std::regex side(R"re(\s(?:width|height)\s*=\s*["']([\d.e+]*)(in|cm|pc|mm|))re");
    const std::regex box(R"re(viewBox\s*=\s*["'][^"']*[\s,]([^\s,"']+)[\s,]+([^\s,"']+)\s*["'])re");
    const auto number = [](const std::string& text) { return std::strtod(text.c_str(), nullptr); };
    std::vector<double> sides;
    for (auto it = std::sregex_iterator(tag.begin(), tag.end(), side); it != std::sregex_iterator(); ++it) {
        sides.push_back(number((*it)[1]) * ((*it)[2] == "mm" ? 4 : (*it)[2].length() > 0 ? 96 : 1));
    }
    if (std::smatch found; sides.size() < 2 && std::regex_search(tag, found, box)) {
        sides.insert(sides.end(), {number(found[1]), number(found[2])});
    }
    return std::any_of(sides.begin(), sides.end(), [](double it) { return it > 8192; });
}

// A binary property list can refer to an object many times, and libplist makes a copy for each, without limit.
[[maybe_unused]] bool expands_too_far(const std::string& plist) {
    constexpr std::uint64_t most_bytes = 32 << 20;
    constexpr std::uint64_t bytes_an_object = 32;
    const auto number = [&](std::uint64_t at, std::uint64_t length) {
        const std::string digits = plist.substr(std::min<std::uint64_t>(at, plist.size()), length);
        return std::accumulate(digits.begin(), digits.end(), std::uint64_t{0},
                               [](std::uint64_t high, unsigned char low) { return high << 8U | low; });
    };
    const std::uint64_t trailer = plist.size() - 32;
    const std::uint64_t offset_size = number(trailer + 6, 1);
    const std::uint64_t reference_size = number(trailer + 7, 1);
    std::vector<std::uint64_t> waiting = {number(trailer + 16, 8)};
    for (std::uint64_t total = 0; !waiting.empty();) {
        std::uint64_t at = number(number(trailer + 24, 8) + waiting.back() * offset_size, offset_size);
        waiting.pop_back();
        const std::uint64_t type = number(at, 1) >> 4U;
        std::uint64_t count = number(at++, 1) & 15U;
        if (count == 15) { // The count follows, as an integer.
            const std::uint64_t length = 1U << (number(at, 1) & 3U);
            count = std::min<std::uint64_t>(number(at + 1, length), plist.size());
            at += 1 + length;
        }
        const std::uint64_t children = type == 0xD ? 2 * count : type >= 0xA ? count : 0; // A dictionary; a list.
        if ((total += count + children * bytes_an_object) > most_bytes) {
            return true;
        }
        for (std::uint64_t i = 0; i < children; ++i) {
            waiting.push_back(number(at + i * reference_size, reference_size));
        }
    }
    return false;
}

Result<std::string> converted(const std::string& path, const std::string& bytes) {
    [[maybe_unused]] const auto damaged = [&](const std::string& message) {
        return Diagnostic{.problem = Problem::cannot_read, .message = message, .file = path};
    };
#ifdef MOTES_HAS_PLIST
    if (bytes.starts_with("bplist")) {
        if (expands_too_far(bytes)) {
            return damaged("this binary property list is damaged, or holds over 32 MiB");
        }
        plist_t root = nullptr;
        plist_from_bin(bytes.data(), static_cast<std::uint32_t>(bytes.size()), &root);
        const std::unique_ptr<void, void (*)(plist_t)> tree(root, plist_free);
        char* xml = nullptr;
        std::uint32_t size = 0;
        if (root != nullptr) {
            plist_to_xml(root, &xml, &size);
        }
        const std::unique_ptr<char, void (*)(void*)> text(xml, std::free);
        return xml != nullptr ? Result<std::string>(std::string(xml, size))
                              : damaged("this binary property list is damaged");
    }
#endif
#ifdef MOTES_HAS_SDL2_IMAGE
    if (lower_case(path).ends_with(".svg") && !is_too_large(bytes)) {
        const std::unique_ptr<SDL_RWops, int (*)(SDL_RWops*)> source(
            SDL_RWFromConstMem(bytes.data(), static_cast<int>(bytes.size())), SDL_RWclose);
        const std::unique_ptr<SDL_Surface, void (*)(SDL_Surface*)> surface(
            source && IMG_isSVG(source.get()) != 0 ? IMG_LoadSVG_RW(source.get()) : nullptr, SDL_FreeSurface);
        if (!surface || surface->format->format != SDL_PIXELFORMAT_RGBA32 || std::max(surface->w, surface->h) > 8192) {
            return bytes;
        }
        const auto* const pixels = static_cast<const Color*>(surface->pixels);
        std::string png;
        const Diagnostics errors =
            write_png({surface->w, surface->h, {pixels, pixels + std::ptrdiff_t{surface->w} * surface->h}},
                      [&](std::string_view some) { return png.append(some), true; });
        return errors.empty() ? png : bytes;
    }
#endif
    return bytes;
}

} // namespace

FileReader foreign_reader(FileReader reader) {
    return [reader = std::move(reader)](const std::string& path) {
        const Result<std::string> bytes = reader(path);
        return bytes ? converted(path, bytes.value()) : bytes;
    };
}

} // namespace motes::cli
