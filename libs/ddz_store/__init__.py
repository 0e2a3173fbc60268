"""All of Redis. Services call the typed functions here, and never see a script or a key.

A module's functions are written in the Lua file of the same name in the `lua` folder beside it;
`calls.py` joins the two. `home` holds the players and `shard` the live tables.
"""

import ddz_store.links.light_import  # noqa: F401 (it must come before any import of redis)
from ddz_store.calls import Failed, ScriptError
from ddz_store.store import Shard, Store

__all__ = ["Failed", "ScriptError", "Shard", "Store"]
