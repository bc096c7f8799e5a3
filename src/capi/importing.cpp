// All of motes::c_import.
#include "capi/convert.hpp"

#include "motes/import.h"
#include "motes/import.hpp"

#include <deque>

namespace motes::capi {
namespace {

Result<ImportedEffect> import_from(const char* path, const motes_import_options* given) {
    try {
        const motes_import_options all = or_defaults(given, MOTES_IMPORT_OPTIONS_INIT);
        ImportOptions options = {.pex_y_up = all.pex_y_up, .strict = all.strict};
        for (const char* const texture : needed(all.textures, all.texture_count, "textures")) {
            options.textures.emplace_back(needed(texture, "a texture"));
        }
        if (all.read != nullptr) {
            options.reader = reader_of(all.read, all.release, all.context);
            options.lister = {};
        }
        return import_effect(needed(path, "path"), options);
    } catch (const BadCall& bad_call) {
        return Diagnostic{Problem::bad_call, std::string("motes_import ") + bad_call.reason + bad_call.subject};
    }
}

// It owns what its base points to.
class Imported : public motes_imported {
public:
    explicit Imported(Result<ImportedEffect> result) : motes_imported(), result_(std::move(result)) {
        for (const Diagnostic& diagnostic : result_.diagnostics()) {
            diagnostic_list_.push_back(
                &diagnostics_.emplace_back(to_c(diagnostic, texts_.emplace_back(to_string(diagnostic)))));
        }
        if (result_) {
            text = texts_.emplace_back(to_toml(result_.value())).c_str();
            for (const auto& [name, image] : result_.value().images) {
                images_.push_back({name.c_str(), to_c(image.pixels.data()), image.width, image.height});
                image_list_.push_back(&images_.back());
            }
        }
        images = image_list_.data();
        image_count = image_list_.size();
        diagnostics = diagnostic_list_.data();
        diagnostic_count = diagnostic_list_.size();
    }

private:
    Result<ImportedEffect> result_;
    std::deque<std::string> texts_;
    std::deque<motes_imported_image> images_;
    std::deque<motes_diagnostic> diagnostics_;
    std::vector<const motes_imported_image*> image_list_;
    std::vector<const motes_diagnostic*> diagnostic_list_;
};

} // namespace
} // namespace motes::capi

const motes_imported* motes_import(const char* path, const motes_import_options* options) {
    try {
        return new motes::capi::Imported(motes::capi::import_from(path, options));
    } catch (const std::exception&) { // Only containers throw.
        return nullptr;
    }
}

void motes_imported_destroy(const motes_imported* imported) {
    delete static_cast<const motes::capi::Imported*>(imported);
}
