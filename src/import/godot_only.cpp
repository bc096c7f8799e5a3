// The Godot addon has this in place of formats.cpp and decode.cpp, and so needs no library beside it. The editor hands
// it one scene as text, and has turned every texture into a PNG.
#include "import/common/decode.hpp"
#include "import/formats.hpp"
#include "import/godot/godot.hpp"

namespace motes::importing {

std::string import_bytes(std::string_view bytes, Job& job) {
    import_godot(bytes, job);
    return "Godot";
}

Result<Image> decode_image(std::string_view bytes) {
    return parse_png(bytes);
}

Result<Image> decode_embedded_image(std::string_view /*text*/) {
    return Diagnostic{Problem::unsupported, "a Godot scene has no such images"};
}

} // namespace motes::importing
