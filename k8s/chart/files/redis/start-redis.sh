#!/bin/sh
# Starts Redis in the role that the Sentinels give it, and never as a second primary. It runs in
# Redis's data folder.
set -eu
# A shell that is a container's first process would ignore this signal.
trap 'exit 0' TERM

# How long a failover may take to begin, after which the old primary is better than none.
FAILOVER_SECONDS=60

ask() { timeout 2 redis-cli -h "$@" 2>/dev/null; }
has_data() { [ -e appendonlydir ] || [ -e appendonly.aof ]; }

# A line for each Sentinel that answers, the latest failover first: epoch, primary, replicas, flags.
opinions() {
    for number in 0 1 2; do
        ask "${PREFIX}sentinel-$number" -p 26379 sentinel master ddz | awk '
            NR % 2 {key = $0; next} {of[key] = $0}
            END {if (of["ip"]) print of["config-epoch"], of["ip"], of["num-slaves"], of["flags"]}'
    done | sort -k1,1nr -k3,3nr
}

another_runs() {
    for number in 0 1 2; do
        [ -z "$(ask "${PREFIX}redis-$number" ping)" ] || return 0
    done
    return 1
}

start() {
    exec docker-entrypoint.sh redis-server \
        --requirepass "$REDISCLI_AUTH" --masterauth "$REDISCLI_AUTH" --replica-announce-ip "$me" \
        --appendonly yes --appendfsync always --auto-aof-rewrite-min-size 256mb --save "" \
        --maxmemory "$MAX_MEMORY" --maxmemory-policy noeviction \
        --repl-backlog-size 64mb --repl-diskless-sync-delay 0 "$@"
}

waiting_for=
wait_for() {
    [ "$1" = "$waiting_for" ] || { echo "waiting for $1"; since=$(date +%s); }
    waiting_for=$1
    sleep 1
}

# With the namespace's domain, since the pod's bare name would give the pod's own address.
until me=$(getent hosts "$HOSTNAME.$(awk '/^search/ {print $2}' /etc/resolv.conf)"); do
    wait_for "its Service's address"
done
me=${me%% *}

while true; do
    heard=$(opinions)
    read -r epoch primary replicas _ <<END
$heard
END
    if [ "$(echo "$heard" | wc -l)" -lt 2 ]; then
        wait_for "two Sentinels to answer"
    elif echo "$heard" | grep -q failover_in_progress; then
        wait_for "a failover to end"
    elif [ "$primary" != "$me" ]; then
        # Sentinels would promote a replica that has just started, however old its data.
        if [ "$(ask "$primary" role | head -n 1)" = master ] || rm promote-me 2>/dev/null; then
            start --replicaof "$primary" 6379
        fi
        wait_for "the primary at $primary"
    elif ! has_data && [ "$epoch $replicas" != "0 0" ]; then
        wait_for "a replica to take over: this was the primary, and its data is gone"
    elif another_runs; then
        # A failover may begin at any moment, and would not stop because the primary is back.
        wait_for "a replica to take over"
        [ $(($(date +%s) - since)) -lt $FAILOVER_SECONDS ] || start
    else
        start
    fi
done
