#!/bin/bash
# A quorum queue is kept only on the nodes that there were when it was declared. So no node takes
# clients until it has once seen all three running.
set -e
: </dev/tcp/127.0.0.1/5672
[[ ! -e $HOME/has-formed ]] || exit 0
for number in 0 1 2; do
    : <"/dev/tcp/${PREFIX}rabbitmq-$number.${PREFIX}rabbitmq-nodes/5672"
done
touch "$HOME/has-formed"
