# Reads CLUSTER NODES, and succeeds on the one replica that should now take its primary's place,
# because that primary shares a machine with another. Every node that reads it picks the same one.
$3 ~ /myself/ { me = $1 }
$3 ~ /fail|handshake|noaddr/ { next }
{ split($2, address, ","); machine[$1] = address[2] }
$3 ~ /master/ && NF > 8 { primaries[$1]; primaries_on[machine[$1]]++; count++ }
$3 ~ /slave/ { primary_of[$1] = $4 }
END {
    # A node that announces no machine is of an earlier release, in the midst of a rollout.
    if (count < 3 || "" in primaries_on) exit 1
    for (replica in primary_of) {
        primary = primary_of[replica]
        is_crowded = primary in primaries && primaries_on[machine[primary]] > 1
        has_room = machine[replica] != "" && !primaries_on[machine[replica]]
        if (is_crowded && has_room && replica > chosen) chosen = replica
    }
    exit !(chosen != "" && chosen == me)
}
