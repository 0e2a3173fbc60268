#!/bin/sh
# Runs a command until it succeeds, with 13 minutes of pauses at most. It retries inside the pod,
# because the servers may be starting too, and a network policy may let each new pod in late.
# A shell that is a container's first process would ignore this signal.
trap 'kill "$!" 2>/dev/null; wait; exit 1' TERM

for pause in 0 2 4 8 15 15 30 30 60 60 120 120 300; do
    sleep "$pause" &
    wait "$!"
    "$@" &
    wait "$!" && exit
done
exit 1
