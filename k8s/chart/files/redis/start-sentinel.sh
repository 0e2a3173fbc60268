#!/bin/sh
# Starts a Sentinel with what it knew when it last ran, and today's addresses and password. It runs
# in the Sentinel's data folder.
set -eu
# A shell that is a container's first process would ignore this signal.
trap 'exit 0' TERM
umask 077

# With the namespace's domain, since the pod's bare name would give the pod's own address.
domain=$(awk '/^search/ {print $2}' /etc/resolv.conf)
for name in redis-0 redis-1 redis-2 sentinel-0 sentinel-1 sentinel-2; do
    until found=$(getent hosts "$PREFIX$name.$domain"); do
        echo "waiting for the address of the Service $PREFIX$name" >&2
        sleep 1
    done
    echo "$name ${found%% *}"
done >addresses.new
address_of() { awk -v name="$1" '$1 == name {print $2}' addresses.new; }

{
    if [ -e sentinel.conf ]; then
        # A Service that was made again has another address.
        awk '
            FILENAME == "addresses" {name[$2] = $1; next}
            FILENAME == "addresses.new" {address[$1] = $2; next}
            /^sentinel (monitor|myid|[a-z]+-epoch|known-[a-z]+) / {
                if ($4 in name) $4 = address[name[$4]]
                print
            }' addresses addresses.new sentinel.conf
    else
        # If redis-0 is no longer the primary, the other Sentinels say so within seconds.
        echo "sentinel monitor ddz $(address_of redis-0) 6379 2"
    fi
    cat <<END
protected-mode no
requirepass "$REDISCLI_AUTH"
sentinel auth-pass ddz "$REDISCLI_AUTH"
sentinel announce-ip $(address_of "${HOSTNAME#"$PREFIX"}")
sentinel down-after-milliseconds ddz 3000
sentinel failover-timeout ddz 10000
sentinel parallel-syncs ddz 2
END
} >sentinel.conf.new
mv addresses.new addresses
mv sentinel.conf.new sentinel.conf
exec redis-server "$PWD/sentinel.conf" --sentinel
