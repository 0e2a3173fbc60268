"""The messages of ddz, named by who sends them.

`requests` go from a client to the gateway and `frames` come back; those two are the wire format of
docs/protocol.md. `commands` go to the workers and `deliveries` come back to a gateway. The JSON of
requests and frames is public; these Python classes are internal.
"""
