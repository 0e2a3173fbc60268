"""The Python and the Lua of each function agree, and a failure says where it happened."""

import re
from importlib import import_module
from inspect import Parameter, signature
from pathlib import Path
from pkgutil import walk_packages
from typing import get_args

import pytest

import ddz_store
from ddz_store import Failed, ScriptError, Store, policy
from ddz_store.calls import LUA_FUNCTIONS
from ddz_store.connection import in_memory
from ddz_store.home import accounts, queues
from ddz_store.scripts import path_of, source_of

for module in walk_packages(ddz_store.__path__, "ddz_store."):
    import_module(module.name)

FOLDER = Path(ddz_store.__file__).parent


@pytest.mark.parametrize("function", LUA_FUNCTIONS, ids=lambda function: function.script.name)
def test_a_rows_fields_are_its_lua_functions_parameters(function):
    heading = rf"^function {function.module.rpartition('.')[2]}\.{function.name}\(([^)]*)\)"
    [parameters] = re.findall(heading, source_of(function.module), re.MULTILINE)
    assert re.findall(r"\w+", parameters) == list(function.parameters)


def test_callers_must_name_the_arguments_of_a_function_that_has_several():
    for function in (one for one in LUA_FUNCTIONS if len(one.parameters) > 1):
        declared = vars(import_module(f"ddz_store.{function.module}"))
        call = signature(declared.get(f"_{function.name}") or declared[function.name])
        _, *parameters = call.parameters.values()
        if parameters[0].name == "rows":
            [row] = get_args(parameters[0].annotation)
            parameters = signature(row).parameters.values()
        assert {one.kind for one in parameters} == {Parameter.KEYWORD_ONLY}, function.script.name


def test_lua_reads_only_policy_numbers_that_exist():
    lua = "".join(path.read_text() for path in FOLDER.rglob("*.lua"))
    assert set(re.findall(r"\bpolicy\.([A-Z_]+)", lua)) <= set(vars(policy))


def line_named_in(error):
    [(path, line)] = re.findall(r"([\w/]+\.lua):(\d+)", error)
    return path, (FOLDER / path).read_text().splitlines()[int(line) - 1]


async def test_a_bad_row_fails_alone_and_names_the_line_of_its_command(store, probe):
    probe.stored("queue", "broken").replace_with_text()
    before, broken, after = await queues.count_players(store, ["a", "broken", "b"])
    assert (before.waiting, after.waiting) == (0, 0)
    assert isinstance(broken, Failed)
    assert "WRONGTYPE" in broken.error
    path, line = line_named_in(broken.error)
    assert (path, "'ZCARD'" in line) == (path_of("home.queues"), True)


@pytest.mark.parametrize("embedded", [False, True])
async def test_an_error_of_lua_itself_names_its_file_and_line(store, embedded):
    store = Store(in_memory(), "embedded") if embedded else store
    await accounts.sign_up(
        store, player="ann", digest="digest", name="Ann", balance=0, address="", most_a_minute=None
    )
    with pytest.raises(ScriptError) as failure:
        await accounts.top_up(store, player="ann", poor_below="no number", up_to=1)
    path, line = line_named_in(str(failure.value))
    assert (path, "poor_below" in line) == (path_of("home.accounts"), True)


async def test_stored_data_that_does_not_fit_its_reply_is_a_failure(store, probe):
    await accounts.sign_up(
        store, player="ann", digest="digest", name="Ann", balance=0, address="", most_a_minute=None
    )
    probe.player("ann")["balance"] = "many"
    with pytest.raises(ScriptError, match="damaged data"):
        await accounts.find_by_token(store, "digest")
