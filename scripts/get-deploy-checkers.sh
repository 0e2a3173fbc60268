#!/bin/sh
# Gets kubectl and promtool, with which the tests render the manifests and try the alerts.
set -u
cd "$(dirname "$0")/.." || exit

. scripts/installing.sh
PATH=$PWD/.deploy-tools/bin:$PATH

from_homebrew() {
    has brew && may_run "brew install $1" && brew install "$1"
}

wanted=kubectl
has kubectl || conda_create .deploy-tools kubernetes-client || from_homebrew kubectl

# Debian 12 has it only in the package of the server, which apt may also start.
wanted=promtool
has promtool || apt_install promtool || apt_install prometheus || from_homebrew prometheus

for wanted in kubectl promtool; do
    has "$wanted" || echo "Some tests will fail without $wanted; please install it." >&2
done
