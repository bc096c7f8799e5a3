# shellcheck shell=sh
# For the scripts that take things from another release of Debian, and leave the system as it is.

# open_suite FOLDER deb|deb-src SUITE reads its list of packages into a folder. `suite_apt` is then apt-get on that list.
open_suite() {
    apt=$1
    mkdir -p "$apt/lists/partial" "$apt/cache/archives/partial" "$apt/none"
    : >"$apt/status"
    # shellcheck disable=SC2016 # Fields of apt's, not of the shell's.
    mirror=$(apt-get indextargets --no-release-info --format '$(RELEASE) $(REPO_URI)' | awk '$1 !~ /-/ { print $2; exit }')
    echo "$2 [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $3 main" >"$apt/sources.list"
    suite_apt update
}

suite_apt() {
    apt-get -qq -o Dir::Etc::sourcelist="$apt/sources.list" -o Dir::Etc::sourceparts="$apt/none" \
        -o Dir::State::lists="$apt/lists" -o Dir::State::status="$apt/status" -o Dir::Cache="$apt/cache" \
        -o APT::Sandbox::User="$(id -un)" "$@"
}
