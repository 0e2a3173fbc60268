#!/bin/bash
# Starts a node. A new one joins a node that runs, and only the first may start a cluster: left to
# discover each other, three new nodes can make two or three clusters.
set -eu
# A shell that is a container's first process would ignore this signal.
trap 'exit 0' TERM

export RABBITMQ_CONFIG_FILE=/tmp/rabbitmq.conf
printf %s "$ERLANG_COOKIE" >"$HOME/.erlang.cookie"
chmod 600 "$HOME/.erlang.cookie"

domain=${PREFIX}rabbitmq-nodes

a_running_node() {
    for host in "${PREFIX}"rabbitmq-{0,1,2}."$domain"; do
        if timeout 2 bash -c "</dev/tcp/$host/5672" 2>/dev/null; then
            echo "rabbit@$host"
            return
        fi
    done
    return 1
}

# RabbitMQ stops if its own name leads elsewhere, and each of the cluster's DNS servers may give the
# last pod's address for 30 s more. So it asks several times.
name_leads_here() {
    for _ in {1..8}; do
        getent ahosts "$HOSTNAME.$domain" | grep -qwF "$POD_IP" || return 1
    done
}

echo "waiting for its name to lead to it, and if it is new, for a node to join"
until name_leads_here; do sleep 1; done
until seed=$(a_running_node) || [[ $HOSTNAME == *-0 || -e $HOME/has-formed ]]; do sleep 1; done
cat >"$RABBITMQ_CONFIG_FILE" <<END
cluster_formation.peer_discovery_backend = classic_config
cluster_formation.classic_config.nodes.1 = ${seed:-$RABBITMQ_NODENAME}
END
exec docker-entrypoint.sh rabbitmq-server
