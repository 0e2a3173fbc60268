"""The descriptions that programs read, /openapi.json and docs/asyncapi.json, are true."""

import asyncio
import json
import os
import sys
from pathlib import Path

import pytest
from jsonschema_rs import Draft202012Validator, ValidationError

from ddz_protocol.public.asyncapi import describe_socket
from tests.harness.frame_schemas import ASYNCAPI, check_against_asyncapi


def test_the_sockets_description_is_up_to_date():
    fresh = json.loads(json.dumps(describe_socket()))
    assert json.loads(ASYNCAPI.read_text("utf-8")) == fresh, "run `make asyncapi`"


@pytest.mark.parametrize("fields", [{}, {"room": 5}, {"room": "10-20", "secret": 1}])
def test_a_frame_that_departs_from_its_description_is_noticed(fields):
    check_against_asyncapi({"type": "queued", "room": "10-20", "re": "a"})
    with pytest.raises(ValidationError):
        check_against_asyncapi({"type": "queued", **fields})


async def test_replies_about_a_real_game_are_as_described(lobby):
    game = await lobby.new_game()
    await game.run_out(await game.bid_top())
    document = await lobby.get("/openapi.json")
    headers = {"X-DDZ-Token": game.seats[0].account.token}
    for path in ("/api/me/games", "/api/games/{table}", "/api/games/{table}/review"):
        content = document["paths"][path]["get"]["responses"]["200"]["content"]
        schema = content["application/json"]["schema"] | {"components": document["components"]}
        validator = Draft202012Validator(schema)
        validator.validate(await lobby.get(path.format(table=game.id), headers=headers))
        assert not validator.is_valid({})


@pytest.mark.long
async def test_generated_requests_get_only_described_replies(lobby, tmp_path):
    headers = {"Authorization": f"Bearer {(await lobby.sign_up()).token}"}
    # With a password, the account outlives the attempts to delete it.
    login = {"username": "fuzzed", "password": "correct horse"}
    await lobby.http.post("/api/me/password", json=login, headers=headers)
    schemathesis = await asyncio.create_subprocess_exec(
        Path(sys.executable).with_name("schemathesis"),
        *("run", f"{lobby.stack.urls[0]}/openapi.json", "--seed=1", "--max-examples=15"),
        *("--phases=fuzzing", "--generation-database=none", "--no-color"),
        f"--header=Authorization: {headers['Authorization']}",
        "--exclude-operation-id=sign_out",
        # A name or a password can fit the schema and still be refused.
        "--exclude-checks=positive_data_acceptance",
        cwd=tmp_path,
        env=os.environ | {"no_proxy": "*"},
        stdout=asyncio.subprocess.PIPE,
    )
    report, _ = await schemathesis.communicate()
    assert schemathesis.returncode == 0, report.decode()
    await lobby.get("/api/me", headers=headers)
