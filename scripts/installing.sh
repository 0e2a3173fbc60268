# Sourced by the get-*.sh scripts: the ways to install a program. Each script sets `wanted` to the
# name of what it gets.
# shellcheck shell=sh disable=SC2154

has() {
    command -v "$1" >/dev/null 2>&1
}

is_root() {
    [ "$(id -u)" = 0 ]
}

# Installing outside the project's folder takes a yes, except as root or in CI.
may_run() {
    if is_root || [ "${CI:-false}" != false ]; then
        return 0
    fi
    [ -t 0 ] || return 1
    printf 'Run "%s" to get %s? [y/N] ' "$1" "$wanted"
    read -r answer
    case $answer in
    [yY] | [yY][eE][sS]) return 0 ;;
    *) return 1 ;;
    esac
}

# conda_create FOLDER PACKAGE...
conda_create() {
    folder=$1
    shift
    for conda in micromamba mamba conda; do
        has "$conda" || continue
        echo "Getting $wanted from conda-forge into $folder"
        rm -rf "$folder"
        "$conda" create --yes --quiet --prefix "$PWD/$folder" \
            --override-channels --channel conda-forge "$@" && return
        rm -rf "$folder"
    done
    return 1
}

# apt_install PACKAGE...
apt_install() {
    has apt-get || return 1
    sudo=
    if ! is_root; then
        has sudo || return 1
        sudo=sudo
    fi
    may_run "sudo apt-get install $*" || return 1
    # One unreachable source fails the update, but need not fail the install.
    $sudo apt-get update -qq
    $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
}
