"""User names that differ only in case, or in letters that look alike."""

import pytest

from ddz_protocol.internal.lookalikes import looks_of
from ddz_store.migration.to_format_3 import usernames
from tests.gateway.test_accounts import call, keys_naming

PASSWORD = "correct horse"


async def register(lobby, username, player=None):
    player = player or await lobby.sign_up()
    return (await call(lobby, "POST", "me/password", player, username=username, password=PASSWORD))[
        0
    ]


async def signed_in_as(lobby, username):
    reply = (await call(lobby, "POST", "sessions", username=username, password=PASSWORD))[1]
    return reply.get("username")


@pytest.mark.parametrize(
    ("one", "other", "are_alike"),
    [
        ("maple", "mаple", True),
        ("maple", "Мaple", True),
        ("nick", "Νick", True),
        ("coco", "сосо", True),
        ("zoë", "zoё", True),
        ("İpek", "IPEK", True),
        ("Işık", "ışık", True),
        ("力士", "カ士", True),
        ("burn", "bum", False),
        ("user1", "userl", False),
        ("josé", "jose", False),
        ("иван", "ivan", False),
    ],
)
def test_names_share_a_look_only_where_a_reader_could_mistake_them(one, other, are_alike):
    looks = [set(looks_of(name.casefold()).split()) for name in (one, other)]
    assert bool(looks[0] & looks[1]) == are_alike


@pytest.mark.parametrize(
    ("first", "second"), [("İpek", "ipek"), ("Işık", "ışık"), ("Maple", "Mаple")]
)
async def test_another_spelling_signs_in_and_cannot_be_registered(lobby, first, second):
    owner, other = await lobby.sign_up(), await lobby.sign_up()
    assert await register(lobby, first, owner) == 200
    assert await signed_in_as(lobby, second) == first.casefold()
    assert await register(lobby, second, other) == 409
    await call(lobby, "DELETE", "me", owner, password=PASSWORD)
    assert keys_naming(lobby, "lookalikes:") == []
    assert await register(lobby, second, other) == 200


async def test_names_stored_by_an_earlier_release_all_sign_in_though_they_look_alike(
    lobby, monkeypatch
):
    stored = ["maple", "mаple", "işık", "ışık", "i̇pek"]
    with monkeypatch.context() as earlier:
        earlier.setattr("ddz_gateway.accounts.accounts.looks_of", lambda username: username)
        assert [await register(lobby, name) for name in stored] == [200] * len(stored)
    for _ in range(2):
        await usernames.convert(lobby.stack.store)
    assert [await signed_in_as(lobby, name) for name in stored] == stored
    assert await signed_in_as(lobby, "ipek") == "i̇pek"
    assert await signed_in_as(lobby, "IŞIK") is None  # It could be either.
    assert await register(lobby, "IŞIK") == 409
