# Sourced by every job. `root` is the checkout, and `work` a folder outside it that goes when the job ends.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
root=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
# Without bytecode, each process that a test starts would compile its imports again.
unset PYTHONPATH PYTHONDONTWRITEBYTECODE PINOCHLE_CPU CFLAGS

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

install() { retry python -m pip install --quiet --no-compile "$@"; }

# fresh_environment NAME [PYTHON]: from here on, `python` is that of a new virtual environment.
fresh_environment() {
    "${2:-python3}" -m venv "$work/$1"
    PATH=$work/$1/bin:$PATH
}

fresh_environment_of_version() {
    command -v micromamba >/dev/null || fail "micromamba is needed, to fetch Python $1 from conda-forge"
    retry flock "$root/.ci" micromamba create --quiet --yes -p "$work/conda" -c conda-forge "python=$1" >/dev/null
    fresh_environment venv "$work/conda/bin/python"
}

# Moves into a copy of the checkout, so that jobs share no build products.
enter_copy() {
    mkdir "$work/source"
    git -C "$root" ls-files -z --cached --others --exclude-standard |
        tar -C "$root" --null --ignore-failed-read -T - -cf - | tar -C "$work/source" -xf -
    cd "$work/source"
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

run_tests() { python -m pytest -q --basetemp "$work/pytest"; }
