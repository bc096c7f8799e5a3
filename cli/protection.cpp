#include "protection.hpp"

#include <cerrno>
#include <string>

#include <fcntl.h>
#include <sys/stat.h>
#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif
#ifdef __linux__
#include <sys/xattr.h>
#endif

namespace motes::cli {
namespace {

std::error_code error_unless(bool succeeded) {
    return succeeded ? std::error_code() : std::error_code(errno, std::generic_category());
}

#ifdef __linux__
// A new file can inherit a list from its folder, which must go if the old one had none.
std::error_code copy_access_list(const std::filesystem::path& from, const std::filesystem::path& to) {
    constexpr const char* name = "system.posix_acl_access";
    constexpr std::size_t largest_attribute = 65536;
    std::string list(largest_attribute, '\0');
    const ssize_t size = getxattr(from.c_str(), name, list.data(), list.size());
    if (size <= 0) {
        removexattr(to.c_str(), name);
        return {};
    }
    return error_unless(setxattr(to.c_str(), name, list.data(), static_cast<std::size_t>(size), 0) == 0);
}
#endif

} // namespace

bool is_read_only(const std::filesystem::path& path) {
    using std::filesystem::perms;
    std::error_code ignored;
    const std::filesystem::file_status status = std::filesystem::status(path, ignored);
    if (!std::filesystem::is_regular_file(status)) {
        return false;
    }
#ifndef _WIN32
    if (access(path.c_str(), W_OK) != 0) {
        return true;
    }
#endif
    return (status.permissions() & (perms::owner_write | perms::group_write | perms::others_write)) == perms::none;
}

#ifdef _WIN32

// There a new file takes its access from its folder, and the only permission is the one that `is_read_only` reads.

std::error_code create_new_file(const std::filesystem::path& path, bool /*is_private*/) {
    const int file = _wopen(path.c_str(), _O_WRONLY | _O_CREAT | _O_EXCL, _S_IREAD | _S_IWRITE);
    return error_unless(file >= 0 && _close(file) == 0);
}

std::error_code copy_protection(const std::filesystem::path& /*from*/, const std::filesystem::path& /*to*/) {
    return {};
}

#else

std::error_code create_new_file(const std::filesystem::path& path, bool is_private) {
    const int file = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL, is_private ? 0600 : 0666);
    return error_unless(file >= 0 && close(file) == 0);
}

std::error_code copy_protection(const std::filesystem::path& from, const std::filesystem::path& to) {
    struct stat old = {};
    struct stat now = {};
    if (stat(from.c_str(), &old) != 0) {
        return error_unless(false);
    }
    // Only root can give a file away, but any member of its group can keep that.
    const bool keeps_group =
        chown(to.c_str(), old.st_uid, old.st_gid) == 0 || chown(to.c_str(), static_cast<uid_t>(-1), old.st_gid) == 0;
#ifdef __linux__
    if (const std::error_code error = copy_access_list(from, to)) {
        return error;
    }
#endif
    // Another group gets no more than everybody had.
    const unsigned all = old.st_mode & 07777U;
    const auto mode = static_cast<mode_t>(keeps_group ? all : all & (07707U | all << 3U));
    // A file system that has no modes, such as FAT, may refuse even the one that a file has already.
    const bool has_mode = stat(to.c_str(), &now) == 0 && (now.st_mode & 07777U) == mode;
    return error_unless(has_mode || chmod(to.c_str(), mode) == 0);
}

#endif

} // namespace motes::cli
