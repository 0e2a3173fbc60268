"""Assembles the script that runs one Lua function, since Redis has no `require` of its own."""

import re
from bisect import bisect_right
from dataclasses import dataclass
from functools import cache
from hashlib import sha1
from importlib.resources import files

from ddz_store import policy

_REQUIRE = re.compile(r"^local \w+ = require '([\w.]+)'$", re.MULTILINE)
# Nearly every file uses these, so it is given them without asking, as it is given `redis`.
_GIVEN = ("clock", "fields", "keys", "policy")
_USE_OF_GIVEN = re.compile(rf"\b({'|'.join(_GIVEN)})[.\[]\w")
_GUARD = "snapshot.guard"
# A key, and the refusal that it leads to; see `migration/standing_aside.py`.
LEAST_FORMAT, STAND_ASIDE = "least-format", "STANDASIDE"
_PRELUDE = f"""\
if tonumber(redis.call('GET', KEYS[1] .. '{LEAST_FORMAT}') or 0) > {policy.STORED_FORMAT} then
  return redis.error_reply('{STAND_ASIDE} for a later release')
end
local modules = {{}} local function require(name) return modules[name] end
"""
# How Redis and fakeredis name a place in a script.
_PLACE = re.compile(r'(?:@?user_script|\[string "<python>"\]):(\d+)')


@dataclass(frozen=True)
class Script:
    # The module and the function, such as "shard.tables.commit".
    name: str
    source: str
    sha: str
    # The line of `source` on which each file begins, and that file.
    first_lines: list[int]
    paths: list[str]

    def explain(self, error: str) -> str:
        """Redis's message, with each place in the script given as a file and a line in it."""

        def in_file(place: re.Match[str]) -> str:
            index = max(0, bisect_right(self.first_lines, int(place[1])) - 1)
            return f"{self.paths[index]}:{int(place[1]) - self.first_lines[index] + 1}"

        return _PLACE.sub(in_file, error)


def assemble(module: str, function: str, row_width: int = 0, reply_layout: str = "") -> Script:
    """The script that hands each row of its arguments to the function; see `lua/dispatch.lua`.

    Without a `row_width` it calls the function once, which then reads `ARGV` itself.
    """
    source, first_lines, paths = _PRELUDE, [], []
    # Live tables are in no backup, so a move does not pay for the guard.
    guard = [] if module.startswith("shard.") else [_GUARD]
    dispatch = ["dispatch"] if row_width else []
    for name in dict.fromkeys([*guard, *dispatch, *_with_requirements(module)]):
        first_lines.append(source.count("\n") + 1)
        paths.append(path_of(name))
        source += f"modules['{name}'] = (function() {source_of(name)}end)()\n"
        if name == _GUARD:
            source += f"local redis = modules['{_GUARD}'].redis\n"
        elif name in _GIVEN:
            source += f"local {name} = modules['{name}']\n"
    handler = f"modules['{module}'].{function}"
    lay_out = f"function(value, each) return {reply_layout} end"
    dispatched = f"modules['dispatch']({handler}, {row_width}, {lay_out})"
    source += f"return {dispatched}\n" if row_width else f"return {handler}()\n"
    sha = sha1(source.encode(), usedforsecurity=False).hexdigest()
    return Script(f"{module}.{function}", source, sha, first_lines, paths)


def path_of(module: str) -> str:
    *folders, name = module.split(".")
    return "/".join([*folders, "lua", f"{name}.lua"])


@cache
def source_of(module: str) -> str:
    if module == "policy":
        numbers = [f"{name} = {value!r}" for name, value in vars(policy).items() if name.isupper()]
        return f"return {{{', '.join(numbers)}}}\n"
    return files("ddz_store").joinpath(path_of(module)).read_text("utf-8")


@cache
def _with_requirements(module: str) -> list[str]:
    """The module, after all that it requires or is given."""
    source = source_of(module)
    required = sorted({*_REQUIRE.findall(source), *_USE_OF_GIVEN.findall(source)} - {module})
    return [*dict.fromkeys(name for one in required for name in _with_requirements(one)), module]
