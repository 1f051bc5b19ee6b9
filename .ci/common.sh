# Sourced by every job. `root` is the checkout, and `work` a folder outside it that goes when the job ends.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
root=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
# What the jobs of one run share. Name a folder of your own to keep the wheel from one run to the next.
export CI_BUILDS=${CI_BUILDS:-$work/builds}
mkdir -p "$CI_BUILDS"
# Without bytecode, each process that a test starts would compile its imports again.
unset PYTHONPATH PYTHONDONTWRITEBYTECODE PINOCHLE_CPU PINOCHLE_DEBUG PINOCHLE_PATHS CFLAGS CXX

step() { printf -- '--- %s (at %d s)\n' "$*" $SECONDS; }

fail() {
    echo "$*" >&2
    exit 1
}

# For downloads alone: a test gets one try.
retry() { "$@" || { sleep 10 && "$@"; }; }

# Installs those of these Debian packages that are missing. Elsewhere, bring the same tools yourself.
need() {
    command -v dpkg-query >/dev/null || return 0
    local package missing=() apt=(flock "$root/.ci" env DEBIAN_FRONTEND=noninteractive apt-get -qq)
    for package; do
        [[ $(dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || apt=(sudo "${apt[@]}")
    "${apt[@]}" update || echo "some package lists could not be updated"
    retry "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >/dev/null
}

# The jobs of a run share a cache, since several compile the same source with the same flags.
need_compiler() {
    need build-essential ccache "$@"
    export PATH=/usr/lib/ccache:$PATH CCACHE_DIR=$CI_BUILDS/ccache CCACHE_NOHASHDIR=1
}

install() { retry python -m pip install --quiet --no-compile "$@"; }

# fresh_environment NAME [PYTHON]: from here on, `python` is that of a new virtual environment.
fresh_environment() {
    "${2:-python3}" -m venv "$work/$1"
    PATH=$work/$1/bin:$PATH
}

# from_conda FOLDER [OPTION...] PACKAGE...
from_conda() {
    command -v micromamba >/dev/null || fail "micromamba is needed, to fetch ${*: -1} from conda-forge"
    retry flock "$root/.ci" micromamba create --quiet --yes -c conda-forge -p "$@" >/dev/null
}

# The argument is conda-forge's package of that Python.
fresh_environment_of() {
    from_conda "$work/conda" "$1"
    fresh_environment venv "$work/conda/bin/python"
}

# Moves into a copy of the checkout, so that jobs share no build products.
enter_copy() {
    mkdir "$work/source"
    git -C "$root" ls-files -z --cached --others --exclude-standard |
        tar -C "$root" --null --ignore-failed-read -T - -cf - | tar -C "$work/source" -xf -
    cd "$work/source"
}

# Sets `sdist`, and `wheel` to the optimised wheel that is built from it. One job builds them for all.
need_wheel() {
    flock "$CI_BUILDS" bash "$root/.ci/build"
    sdist=$(echo "$CI_BUILDS"/dist/*.tar.gz) wheel=$(echo "$CI_BUILDS"/dist/*.whl)
}

# The requirements at these dotted keys of pyproject.toml, one a line.
requirements() {
    python - "$root/pyproject.toml" "$@" <<'END'
import functools, sys, tomllib
with open(sys.argv[1], "rb") as file:
    project = tomllib.load(file)
for key in sys.argv[2:]:
    print(*functools.reduce(dict.__getitem__, key.split("."), project), sep="\n")
END
}

run_tests() { python -m pytest -q --basetemp "$work/pytest" "$@"; }

# Leaves out the slow tests of the game's logic, which depends on no release of Python or of a library.
run_tests_of_versions() {
    run_tests --ignore-glob=tests/\*/test_{advice*,batch_studies,compare,conditions,deal,explanations,from_table}.py \
        --ignore-glob=tests/\*/test_{house_rules,learned,melds,odds,players,review,sampling,solve,strength_heard}.py \
        --ignore-glob=tests/\*/test_{tricks,two_handed,view}.py
}

# The command runs another build's Python, whose seeded results must equal those of `python`.
same_results() {
    [[ -f $work/expected.txt ]] || python "$root/tests/fingerprint.py" >"$work/expected.txt"
    "$@" "$root/tests/fingerprint.py" | tr -d '\r' | diff "$work/expected.txt" -
    echo "all $(wc -l <"$work/expected.txt") seeded results are the same"
}

SANITIZE="-O1 -g1 -fno-wrapv -fsanitize=address,undefined -fno-sanitize-recover=all"

# sanitized RUNTIME COMMAND...: runs a Python whose extension modules were built with $SANITIZE.
sanitized() {
    # Older runtimes crash at random under a wide randomisation of addresses.
    local fixed_addresses=(setarch --addr-no-randomize)
    "${fixed_addresses[@]}" true 2>/dev/null || fixed_addresses=()
    # Python keeps memory to the end, which is no leak; and its own allocator would hide overruns.
    "${fixed_addresses[@]}" env LD_PRELOAD="$1" PYTHONMALLOC=malloc UBSAN_OPTIONS=print_stacktrace=1 \
        ASAN_OPTIONS=detect_leaks=0:allocator_may_return_null=1:malloc_context_size=2:quarantine_size_mb=16 \
        "${@:2}"
}
