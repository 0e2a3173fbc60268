#!/bin/sh
# Gets Redis and RabbitMQ where they are missing. Going without is no error here: `ddz up` then
# runs embedded, and the tests fail saying what they need.
set -u
cd "$(dirname "$0")/.." || exit

has() {
    command -v "$1" >/dev/null 2>&1
}

has_servers() {
    .venv/bin/python -m ddz_cli.servers.binaries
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
    printf 'Redis and RabbitMQ are missing. Run "%s"? [y/N] ' "$1"
    read -r answer
    case $answer in
    [yY] | [yY][eE][sS]) return 0 ;;
    *) return 1 ;;
    esac
}

from_conda_forge() {
    # RabbitMQ's own scripts break when they are installed under a path with a space.
    case $PWD in *" "*) return 1 ;; esac
    for conda in micromamba mamba conda; do
        has "$conda" || continue
        echo "Getting Redis and RabbitMQ from conda-forge into .servers"
        rm -rf .servers
        "$conda" create --yes --quiet --prefix "$PWD/.servers" \
            --override-channels --channel conda-forge redis-server rabbitmq-server && return
        rm -rf .servers
    done
    return 1
}

from_apt() {
    has apt-get || return 1
    sudo=
    if ! is_root; then
        has sudo || return 1
        sudo=sudo
    fi
    may_run "sudo apt-get install redis-server rabbitmq-server" || return 1
    # One unreachable source fails the update, but need not fail the install.
    $sudo apt-get update -qq
    $sudo env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends redis-server rabbitmq-server || return 1
    echo "apt may have started both as system services, which ddz does not use. To turn them off:"
    echo "  sudo systemctl disable --now redis-server rabbitmq-server"
}

from_homebrew() {
    has brew && may_run "brew install redis rabbitmq" && brew install redis rabbitmq
}

# `make run` needs none of its own when both are named; the tests always do.
if [ -n "${DDZ_REDIS_URL:-}" ] && [ -n "${DDZ_AMQP_URL:-}" ] && [ "${1:-}" = --unless-named ]; then
    exit 0
fi
has_servers && exit 0
for get in from_conda_forge from_apt from_homebrew; do
    $get && has_servers && exit 0
done
echo "Going on without Redis and RabbitMQ. To get them, install micromamba and run this again," \
    "or install redis and rabbitmq with your system's package manager." >&2
