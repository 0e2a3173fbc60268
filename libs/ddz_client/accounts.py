"""A player's own account, over HTTP. No call is retried, since a repeat could act twice."""

from dataclasses import dataclass, field

from ddz_client.api import call
from ddz_client.frames import Frame


@dataclass(frozen=True)
class Account:
    """A player. Until they set a password the token is their only credential, so keep it."""

    id: str
    name: str
    token: str = field(repr=False)


async def sign_up(url: str, name: str, *, invitation: str | None = None) -> Account:
    """Make a new player, as a guest. A members' server needs an invitation."""
    player = await call("POST", url, "/api/players", json={"name": name, "invitation": invitation})
    return Account(player["id"], player["name"], player["token"])


async def sign_in(url: str, username: str, password: str) -> Account:
    """A new token for a player who has set a password."""
    credentials = {"username": username, "password": password}
    player = await call("POST", url, "/api/sessions", json=credentials)
    return Account(player["id"], player["name"], player["token"])


async def sign_out(url: str, token: str) -> None:
    """The token stops working. Not for a guest, who would have no way back."""
    await call("DELETE", url, "/api/sessions/current", token)


async def fetch_me(url: str, token: str) -> Frame:
    """The player's `id`, `name`, `avatar`, `username`, `balance`, `games` and `wins`."""
    return await call("GET", url, "/api/me", token)


async def change_profile(
    url: str, token: str, *, name: str | None = None, avatar: int | None = None
) -> Frame:
    """What is left out stays as it is. Returns the same as `fetch_me`."""
    return await call("PATCH", url, "/api/me", token, json={"name": name, "avatar": avatar})


async def set_password(url: str, token: str, username: str, password: str) -> Frame:
    """Give a guest a user name and a password, once. Returns the same as `fetch_me`."""
    credentials = {"username": username, "password": password}
    return await call("POST", url, "/api/me/password", token, json=credentials)


async def change_password(url: str, token: str, password: str, new_password: str) -> Frame:
    """Every other token stops working. Returns the same as `fetch_me`."""
    passwords = {"password": password, "new_password": new_password}
    return await call("PUT", url, "/api/me/password", token, json=passwords)


async def top_up(url: str, token: str) -> Frame:
    """For a player too poor for every room. Returns the same as `fetch_me`, and the `amount`."""
    return await call("POST", url, "/api/me/top-up", token)


async def delete_account(url: str, token: str, password: str = "") -> None:
    """For good. A guest needs no password."""
    await call("DELETE", url, "/api/me", token, json={"password": password})
