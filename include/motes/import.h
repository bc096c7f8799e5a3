/* Effects from other engines, for C99. Link the shared library motes::c_import (libmotes_c_import). It is apart from
 * motes::c, so that a game which imports nothing needs no readers of XML, TIFF or WebP.
 *
 * import.hpp states the details, and the rules at the top of motes.h hold, but nothing goes to its queue of
 * diagnostics.
 */
#ifndef MOTES_IMPORT_H
#define MOTES_IMPORT_H

#include "motes/motes.h"

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(modernize-use-using, readability-identifier-naming) */

typedef struct motes_import_options {
    size_t struct_size;
    const char* const* textures;
    size_t texture_count;
    bool pex_y_up;
    bool strict;
    /* If there is a `read`, every file comes from it, and no folder is searched. `release` may be NULL. */
    motes_read_function* read;
    motes_release_function* release;
    void* context;
} motes_import_options;
#define MOTES_IMPORT_OPTIONS_INIT                                                                                      \
    { sizeof(motes_import_options), NULL, 0, false, false, NULL, NULL, NULL }

typedef struct motes_imported_image {
    const char* name; /* Of a PNG file. Save it beside the text, or give it to motes_loader_add_image. */
    const motes_color* pixels;
    int width, height;
} motes_imported_image;

typedef struct motes_imported {
    const char* text; /* An effect file; or NULL, if the import failed. */
    const motes_imported_image* const* images;
    size_t image_count;
    const motes_diagnostic* const* diagnostics; /* Why it failed, or what was lost. */
    size_t diagnostic_count;
} motes_imported;

/* Returns NULL only when memory runs out. All that the result points to lasts until it is destroyed. */
MOTES_API const motes_imported* motes_import(const char* path, const motes_import_options* options);
MOTES_API void motes_imported_destroy(const motes_imported* imported);

/* NOLINTEND(modernize-use-using, readability-identifier-naming) */

#ifdef __cplusplus
}
#endif

#endif
