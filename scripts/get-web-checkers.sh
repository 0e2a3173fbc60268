#!/bin/sh
# Brings node_modules in line with package-lock.json, first getting Node if it is missing.
set -eu
cd "$(dirname "$0")/.."

wanted=Node
. scripts/installing.sh
PATH=$PWD/.node/bin:$PATH

has_node() {
    has npm && node -e 'process.exit(parseInt(process.versions.node) < 18 ? 1 : 0)' 2>/dev/null
}

locked=$(cat package.json package-lock.json | cksum)

# `hash -r` forgets a Node that was found too old.
if ! has_node && ! { conda_create .node nodejs && hash -r && has_node; }; then
    echo "Checking the browser client takes Node 18 or later, with npm. Install micromamba and run" \
        "this again, or: sudo apt-get install nodejs npm, or: brew install node" >&2
    exit 1
fi
if [ "$(cat node_modules/.installed 2>/dev/null)" != "$locked" ]; then
    echo "Installing the packages of package-lock.json"
    npm ci --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error
    echo "$locked" >node_modules/.installed
fi
