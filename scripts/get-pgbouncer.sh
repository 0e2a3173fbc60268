#!/bin/sh
# Gets PgBouncer for the tests, where it is missing. Going without is no error here: the test that
# needs it fails, saying so.
set -u
cd "$(dirname "$0")/.." || exit

wanted=PgBouncer
. scripts/installing.sh

from_apt() {
    apt_install pgbouncer || return 1
    echo "apt may have started it as a system service, which ddz does not use. To turn that off:"
    echo "  sudo systemctl disable --now pgbouncer"
}

from_homebrew() {
    has brew && may_run "brew install pgbouncer" && brew install pgbouncer
}

# Debian keeps it off an ordinary user's PATH.
has pgbouncer || has /usr/sbin/pgbouncer || from_apt || from_homebrew ||
    echo "Going on without PgBouncer. To get it: sudo apt-get install pgbouncer" >&2
