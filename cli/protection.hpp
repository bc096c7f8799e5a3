// Who may read and write a file.
#pragma once

#include <filesystem>

namespace motes::cli {

/// Whether a plain file is there that this user may not write, or that is marked so that nobody should. The mark holds
/// for root too.
bool is_read_only(const std::filesystem::path& path);

/// Makes an empty file, and fails if the name is taken. Others cannot read one that `is_private`.
std::error_code create_new_file(const std::filesystem::path& path, bool is_private);

/// Gives `to` the permissions of `from` and, as far as the system allows, its owner, group and access control list.
std::error_code copy_protection(const std::filesystem::path& from, const std::filesystem::path& to);

} // namespace motes::cli
