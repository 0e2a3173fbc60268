#!/bin/sh
# Gets Helm and promtool, with which the tests render the chart and try the alerts.
set -u
cd "$(dirname "$0")/.." || exit

. scripts/installing.sh
PATH=$PWD/.deploy-tools/bin:$PATH

from_homebrew() {
    has brew && may_run "brew install $1" && brew install "$1"
}

wanted=helm
has helm || conda_create .deploy-tools kubernetes-helm || from_homebrew helm

# Debian 12 has it only in the package of the server, which apt may also start.
wanted=promtool
has promtool || apt_install promtool || apt_install prometheus || from_homebrew prometheus

for wanted in helm promtool; do
    has "$wanted" || echo "Some tests will fail without $wanted; please install it." >&2
done
