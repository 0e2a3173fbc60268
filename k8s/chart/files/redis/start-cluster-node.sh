#!/bin/sh
# Starts a node, and has it take its place: the first of a new group takes a third of the slots, and
# any other new node copies its group's primary. With `is-ready`, it says whether that has happened.
set -u

ask() { timeout 2 redis-cli -h "$@" 2>/dev/null; }

# One of "primary ID", "replica" and "new"; or nothing, if it does not answer.
place_of() {
    ask "$1" cluster nodes | awk '$3 ~ /myself/ {
        print ($3 ~ /slave/ ? "replica" : NF > 8 ? "primary " $1 : "new") }'
}

if [ "${1:-}" = is-ready ]; then
    ask 127.0.0.1 cluster info | grep -q cluster_state:ok || exit 1
    ask 127.0.0.1 info replication | grep -q master_link_status:up && exit
    place_of 127.0.0.1 | grep -q primary
    exit
fi

group=${HOSTNAME%-*}
places_in_group() { for number in 0 1 2; do place_of "$group-$number.${PREFIX}redis-nodes"; done; }

# If a stranger answered at a primary's address, the others would never agree that it had failed.
trap 'exit 0' TERM
while [ ! -e nodes.conf ] && [ "$(places_in_group | sort -u)" = replica ]; do
    echo "waiting for a replica to take over: this was the primary, and its data is gone"
    sleep 2
done

# Nodes remember each other by address, and after a restart of them all, every address is new.
meet_the_others() {
    getent ahosts "${PREFIX}redis-nodes" | awk '{print $1}' | sort -u | while read -r address; do
        ask 127.0.0.1 cluster meet "$address" 6379 >/dev/null
    done
}

take_a_place() {
    places=$(places_in_group)
    primary=$(echo "$places" | awk '/^primary/ {print $2; exit}')
    if [ "$primary" ]; then
        ask 127.0.0.1 cluster replicate "$primary"
    elif [ "$HOSTNAME" = "$group-0" ] && [ "$(echo "$places" | grep -c new)" = 3 ]; then
        case $group in
            *-a) ask 127.0.0.1 cluster addslotsrange 0 5460 ;;
            *-b) ask 127.0.0.1 cluster addslotsrange 5461 10922 ;;
            *-c) ask 127.0.0.1 cluster addslotsrange 10923 16383 ;;
        esac
    fi
}

# A replica that hears of its primary's new address from a third node goes on dialling the old one.
redial_the_primary() {
    nodes=$(ask 127.0.0.1 cluster nodes)
    primary=$(echo "$nodes" | awk '$3 ~ /myself,slave/ {print $4}')
    address=$(echo "$nodes" | awk -v id="$primary" '$1 == id {sub(/:6379@.*/, "", $2); print $2}')
    if [ "$address" ] && ! ask 127.0.0.1 role | grep -qxF "$address"; then
        ask 127.0.0.1 cluster replicate "$primary"
    fi
}

knows_the_others() {
    [ "$(ask 127.0.0.1 cluster nodes | grep -v handshake | grep -c ' connected')" -ge 9 ]
}

# A failover needs two of the three primaries, so no machine may keep two of them. Redis hands the
# role over without losing a write.
spread_the_primaries() {
    if ask 127.0.0.1 cluster nodes | awk -f "${0%/*}/should-take-over.awk" && sh "$0" is-ready; then
        echo "taking over from a primary that shares its machine with another"
        ask 127.0.0.1 cluster failover
    fi
}

{
    until sh "$0" is-ready && knows_the_others; do
        sleep 2
        meet_the_others
        [ "$(place_of 127.0.0.1)" != new ] || take_a_place
        redial_the_primary
    done
    while sleep 10; do spread_the_primaries; done
} &

# From 8.12, whose previews are 8.11, Redis needs leave to talk to other nodes without TLS. Earlier
# releases refuse the option. The network policy keeps strangers from that port.
set --
if redis-server --version | awk -F '[=. ]' '{exit !($1 == "Redis" && $4 * 1000 + $5 >= 8011)}'; then
    set -- --cluster-bus-port-protected-mode no
fi

# A group that is away must not stop the others, and a replica must stay with its group, which is
# what is spread over machines. The host name only tells the others which machine this node is on.
exec docker-entrypoint.sh redis-server \
    --requirepass "$REDISCLI_AUTH" --masterauth "$REDISCLI_AUTH" \
    --appendonly yes --appendfsync always --auto-aof-rewrite-min-size 256mb --save "" \
    --maxmemory "$MAX_MEMORY" --maxmemory-policy noeviction \
    --repl-backlog-size 64mb --repl-diskless-sync-delay 0 \
    --cluster-enabled yes --cluster-announce-ip "$POD_IP" --cluster-node-timeout 3000 \
    --cluster-require-full-coverage no --cluster-allow-replica-migration no \
    --cluster-announce-hostname "$MACHINE" "$@"
