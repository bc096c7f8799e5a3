# shellcheck shell=bash
# Runs stages, times them, and remembers the inputs with which each has passed. Source it at the root of a checkout.
#
# A pass is an empty file whose name is a hash of those inputs. Passes are kept outside the checkout, so that they also
# serve other clones on this machine. scripts/tidy.py keeps its own in the same folder.
passes=${XDG_CACHE_HOME:-$HOME/.cache}/motes/passes
stage_names=()
declare -A stage_commands stage_ignores stage_needs
summary=""

# stage NAME COMMAND [IGNORED [NEEDED]] declares a stage. With two arguments it always runs. Otherwise its inputs are
# all the files of the checkout except those under the IGNORED paths, plus those under the NEEDED paths. So a new
# folder is an input until someone says that it is not. Both lists are git pathspecs, parted by spaces.
stage() {
    stage_names+=("$1")
    stage_commands[$1]=$2
    stage_ignores[$1]=${3:-}
    stage_needs[$1]=${4:-}
}

# Prints what a stage depends on besides the checkout. Whatever is absent prints nothing, or the same error each time.
describe_machine() {
    dpkg-query --show
    node --version
    ls build/conda/*/conda-meta
    grep -m 1 -E '^(flags|Features)' /proc/cpuinfo
    printenv CC CXX CFLAGS CXXFLAGS LDFLAGS MOTES_SEEDS
    return 0
} 2>&1

# A needed path that matches nothing is an error: the file has probably moved to where it is ignored.
list_inputs() {
    local ignored needed list=(git ls-files -z --cached --others --exclude-standard)
    read -ra ignored <<<"${stage_ignores[$1]}"
    read -ra needed <<<"${stage_needs[$1]}"
    "${list[@]}" -- "${ignored[@]/#/:!}" || return
    [ ${#needed[@]} -eq 0 ] || "${list[@]}" --error-unmatch -- "${needed[@]}"
}

# Prints the path and checksum of each of a stage's inputs, and which of them can be executed. The index may list a
# file that has been deleted.
describe_inputs() {
    list_inputs "$1" | LC_ALL=C sort -zu | LC_ALL=C comm -z -23 - <(git ls-files -z --deleted | LC_ALL=C sort -z) |
        xargs -0 sh -c 'sha256sum -- "$@" && stat --format=%A -- "$@" | cut -c 4' sh
}

pass_of() {
    { echo "${stage_commands[$1]}" && describe_machine && describe_inputs "$1"; } | sha256sum | cut -d ' ' -f 1
}

# report NAME SECONDS OUTCOME
report() {
    local line
    printf -v line '%-12s %3d:%02d  %s\n' "$1" $(($2 / 60)) $(($2 % 60)) "$3"
    printf '== %s' "$line"
    summary+=$line
}

run_stage() {
    local name=$1 start=$SECONDS pass=""
    if [ -n "${stage_ignores[$name]}" ]; then
        if ! pass=$(pass_of "$name"); then
            report "$name" $((SECONDS - start)) "FAILED to list its inputs"
            return 1
        fi
        if [ -e "$passes/$pass" ]; then
            touch "$passes/$pass"
            report "$name" $((SECONDS - start)) "has passed with the same inputs"
            return
        fi
    fi
    echo "== $name"
    if ! bash -euo pipefail -c "${stage_commands[$name]}"; then
        report "$name" $((SECONDS - start)) FAILED
        return 1
    fi
    # If an input changed meanwhile, there is no telling which version of it passed.
    if [ -n "$pass" ] && [ "$pass" = "$(pass_of "$name")" ]; then
        touch "$passes/$pass"
    fi
    report "$name" $((SECONDS - start)) passed
}

# run_stages [--full] [NAME...] runs the named stages, or all of them, until one fails. --full forgets every pass first.
run_stages() {
    local word is_full="" chosen=() status=0
    for word in "$@"; do
        if [ "$word" = --full ]; then
            is_full=yes
        elif [ -n "$word" ] && [ -n "${stage_commands[$word]:-}" ]; then
            chosen+=("$word")
        else
            echo "usage: $0 [--full] [STAGE...], where the stages are: ${stage_names[*]}" >&2
            return 2
        fi
    done
    [ ${#chosen[@]} -gt 0 ] || chosen=("${stage_names[@]}")

    [ -z "$is_full" ] || rm -rf "$passes"
    mkdir -p "$passes"
    find "$passes" -type f -mtime +30 -delete
    for word in "${chosen[@]}"; do
        run_stage "$word" || { status=1 && break; }
    done
    printf '\n%s%-12s %3d:%02d\n' "$summary" total $((SECONDS / 60)) $((SECONDS % 60))
    return $status
}
