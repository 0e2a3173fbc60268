#!/bin/sh
# Gets Redis and RabbitMQ where they are missing. Going without is no error here: `make run` then
# runs embedded in a clone with no data, and the tests fail saying what they need.
set -u
cd "$(dirname "$0")/.." || exit

wanted="Redis and RabbitMQ"
. scripts/installing.sh

has_servers() {
    .venv/bin/python -m ddz_launcher.servers.binaries
}

from_conda_forge() {
    # RabbitMQ's own scripts break when they are installed under a path with a space.
    case $PWD in *" "*) return 1 ;; esac
    conda_create .servers redis-server rabbitmq-server
}

from_apt() {
    apt_install redis-server rabbitmq-server || return 1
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
