# shellcheck shell=bash
# The set-up that scripts/run and scripts/test share. Each step does nothing, and needs no network, once it
# has succeeded. Standard input and output belong to the program, so no step touches them.

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
venv=$root/.venv
program=$venv/bin/roadtrip-voice

say() { printf '%s\n' "$*" >&2; }

fail() {
    say "roadtrip-voice: $*"
    exit 1
}

has_package() { [[ $(dpkg-query --show --showformat='${db:Status-Status} ' "$1" 2>/dev/null) =~ (^| )installed ]]; }

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# install_packages REASON PACKAGE...   A name may hold a *, where it varies with Debian's release.
install_packages() {
    local reason=$1 package missing=() names=()
    shift
    command -v dpkg-query >/dev/null || return 0
    for package in "$@"; do
        has_package "$package" || missing+=("$package")
    done
    ((${#missing[@]})) || return 0

    say "Installing system packages $reason: ${missing[*]}"
    if ((EUID != 0)); then
        command -v sudo >/dev/null || fail "That needs root, and there is no sudo. Install them as root with apt-get."
        say "Only root can install packages, so this step uses sudo."
    fi
    as_root apt-get update -qq </dev/null >&2 || say "Some package lists could not be refreshed."
    for package in "${missing[@]}"; do
        if [[ $package == *'*'* ]]; then
            package=$(apt-cache search --names-only "^${package/\*/[0-9.]+}\$" | cut -d' ' -f1 | sort -V | tail -n1)
        fi
        [[ -z $package ]] || names+=("$package")
    done
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends --no-remove \
        -o DPkg::Lock::Timeout=120 "${names[@]}" </dev/null >&2 ||
        fail "apt-get could not install them. Check the network and its message above, then run this again."
}

prepare_system() {
    [[ $(getconf LONG_BIT) == 64 ]] || fail "The speech models need a 64-bit system. Install 64-bit Raspberry Pi OS."
    if ! command -v dpkg-query >/dev/null && [[ ! -e $program ]]; then
        say "This is not Debian, so install PortAudio, libmpv and espeak-ng yourself."
    fi
    install_packages "for sound, speech and the starter soundtrack" \
        ca-certificates libatomic1 libportaudio2 libasound2-plugins pulseaudio-utils libmpv2 espeak-ng \
        'wesnoth-*-music' circuslinux-data supertux-data
}

find_python() {
    local python
    for python in python3 python3.13 python3.12 python3.11; do
        if "$python" -c 'import sys, ensurepip; sys.exit(not (3, 11) <= sys.version_info < (3, 14))' 2>/dev/null; then
            echo "$python"
            return
        fi
    done
    return 1
}

create_venv() {
    local python
    find_python >/dev/null || install_packages "for Python" python3 python3-venv
    python=$(find_python) || fail "Python 3.11 to 3.13 is needed, with its venv module. Install one and run this again."
    say "Making a Python environment in $venv"
    "$python" -m venv "$venv" </dev/null >&2 || fail "That failed. Remove $venv and run this again."
}

# What an installation depends on: where the checkout is, which Python it uses and what it asks for.
fingerprint() { { readlink -f "$venv" "$venv/bin/python"; cat "$root"/{pyproject.toml,requirements.lock}; } | cksum; }

# prepare_python EXTRA...
prepare_python() {
    local extra stale=
    for extra in "$@"; do
        [[ -x $program && $(cat "$venv/has-$extra" 2>/dev/null) == "$(fingerprint)" ]] || stale=yes
    done
    [[ $stale ]] || return 0

    "$venv/bin/python" -m pip --version &>/dev/null || create_venv
    say "Installing the Python packages. The first time, this takes a few minutes."
    (cd "$root" && IFS=, &&
        "$venv/bin/python" -m pip install --disable-pip-version-check --constraint requirements.lock --editable ".[$*]") \
        </dev/null >&2 || fail "pip could not install them. Check the network and its message above, then run this again."
    "$venv/bin/python" -m compileall -q "$root/roadtrip_voice" >&2 || true # or the first start would, in the car
    for extra in "$@"; do
        fingerprint >"$venv/has-$extra"
    done
}

# prepare_models ARG...   The program's own flags decide which models it needs, and where.
prepare_models() {
    local flags=()
    while (($#)); do
        case $1 in
        --home | --models | --speaker-model | --recognizer) flags+=("$1" "${2-}") ;;
        --home=* | --models=* | --speaker-model=* | --recognizer=*) flags+=("$1") ;;
        esac
        shift
    done
    "$program" setup --if-needed "${flags[@]}" </dev/null >&2
}
