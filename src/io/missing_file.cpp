#include "io/missing_file.hpp"

#include "base/diagnostics.hpp"
#include "base/unicode.hpp"
#include "io/native_path.hpp"

namespace motes::detail {

#ifdef __EMSCRIPTEN__

// A page has no folders to list.
std::string hint_for_missing_file(const std::string& /*path*/) {
    return "";
}

#else

std::string hint_for_missing_file(const std::string& path) {
    namespace fs = std::filesystem;
    constexpr int most_names_read = 10000;
    std::error_code error;
    fs::path folder = ".";
    std::string wanted;
    for (const fs::path& part : native_path(path).value_or(fs::path())) {
        if (!fs::exists(folder / part, error)) {
            wanted = text_of(part).value_or("");
            break;
        }
        folder /= part;
    }
    fs::directory_iterator entry(folder, error);
    for (int read = 0; !wanted.empty() && !error && entry != fs::directory_iterator() && read < most_names_read;
         ++read, entry.increment(error)) {
        const std::string name = text_of(entry->path().filename()).value_or("");
        if (name != wanted && looks_alike(name, wanted)) {
            const std::string difference = unicode_difference(wanted, name);
            return "; there is " + in_quotes(name) + ", but " + (difference.empty() ? "its case differs" : difference);
        }
    }
    return "";
}

#endif

} // namespace motes::detail
