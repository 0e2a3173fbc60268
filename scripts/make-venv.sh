#!/bin/sh
# Brings .venv in line with requirements.lock, and the page with web/. It does nothing when they are.
# PYTHON chooses the interpreter of a new .venv.
set -eu
cd "$(dirname "$0")/.."

is_new_enough() {
    "$1" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null
}

find_python() {
    if [ -n "${PYTHON:-}" ]; then
        set -- "$PYTHON"
    else
        set -- python3 python3.14 python3.13 python3.12 python3.11
    fi
    for python in "$@"; do
        if is_new_enough "$python"; then
            echo "$python"
            return
        fi
    done
    found=$("$1" --version 2>&1) || found="not installed"
    echo "ddz needs Python 3.11 or later, and $1 is $found." \
        "Install a newer one, or name it: make setup PYTHON=/path/to/python3" >&2
    return 1
}

# The folder's path is part of it because a virtual environment does not survive a move.
wanted=$({ pwd -P; cat requirements.lock pyproject.toml; } | cksum)
if is_new_enough .venv/bin/python && [ "$(cat .venv/installed 2>/dev/null)" = "$wanted" ]; then
    exec .venv/bin/python web/tools/page_build.py
fi

if ! is_new_enough .venv/bin/python || ! .venv/bin/pip --version >/dev/null 2>&1 ||
    ! grep -qF "$(pwd -P)/.venv" .venv/bin/pip; then
    python=$(find_python)
    echo "Creating .venv with $("$python" --version)"
    "$python" -m venv --clear .venv || {
        echo "Could not create .venv. On Debian and Ubuntu: sudo apt-get install python3-venv" >&2
        exit 1
    }
fi

echo "Installing the packages of requirements.lock"
install() {
    .venv/bin/python -m pip install --quiet --disable-pip-version-check "$@"
}
install --requirement requirements.lock
# Before the project itself, whose build would need Node and could not get it.
.venv/bin/python web/tools/page_build.py
# No isolation, so that the build backend is the locked one too.
install --no-deps --no-build-isolation --editable .
# RLCard unpacks its tables when first imported, and fails if two test processes do so at once.
.venv/bin/python -c 'import rlcard.games.doudizhu'
echo "$wanted" >.venv/installed
