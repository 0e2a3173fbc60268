"""The HTTP routes."""

import pytest


def assert_error(response, status):
    assert response.status_code == status
    assert isinstance(response.json()["code"], str)
    assert response.json()["message"]


@pytest.mark.parametrize(
    ("sent", "kept"),
    [("  Ann ", "Ann"), ("Jose\u0301", "Jos\u00e9"), ("地主🃏", "地主🃏"), ("x" * 20, "x" * 20)],
)
async def test_player_signs_up_and_is_known_to_every_gateway(lobby, sent, kept):
    response = await lobby.http.post("/api/players", json={"name": sent})
    assert response.status_code == 201
    player = response.json()
    assert (player["name"], player["balance"]) == (kept, 10_000)

    for url in lobby.stack.urls:
        me = await lobby.get(
            f"{url}/api/me", headers={"Authorization": f"Bearer {player['token']}"}
        )
        assert me == {
            "id": player["id"],
            "name": kept,
            "balance": 10_000,
            "games": 0,
            "wins": 0,
            "username": None,
            "avatar": 0,
            "next_top_up_at": None,
        }


@pytest.mark.parametrize(
    "body",
    ["", "{", "[]", "{}", '{"name": 7}', '{"name": "  "}', '{"name": "%s"}' % ("x" * 21)],
)
async def test_bad_sign_up_gets_422(lobby, body):
    headers = {"Content-Type": "application/json"}
    assert_error(await lobby.http.post("/api/players", content=body, headers=headers), 422)


async def test_body_over_4_kib_gets_413_whether_or_not_its_length_is_declared(lobby):
    async def post(content):
        headers = {"Content-Type": "application/json"}
        return await lobby.http.post("/api/players", content=content, headers=headers)

    async def in_chunks(body):
        yield body[:3000]
        yield body[3000:]

    body = b'{"name": "Ann"}'
    assert (await post(body.ljust(4096))).status_code == 201
    assert_error(await post(body.ljust(4097)), 413)
    assert_error(await post(in_chunks(body.ljust(4097))), 413)


@pytest.mark.parametrize("header", [None, "Bearer no-such-token", "Bearer", "Basic YTpi"])
async def test_missing_or_bad_token_gets_401(lobby, header):
    headers = {"Authorization": header} if header else {}
    assert_error(await lobby.http.get("/api/me", headers=headers), 401)


@pytest.mark.parametrize("path", ["/api/games/no-such-table", "/api/no-such-route"])
async def test_unknown_game_or_route_gets_404(lobby, path):
    assert_error(await lobby.http.get(path), 404)


async def test_anyone_lists_the_rooms(lobby):
    room = {"id": "10-20", "bids": [10, 20], "min_balance": 640, "waiting": 0, "playing": 0}
    room |= {"name": None, "mode": "classic", "cap": None, "redeal": False, "open_hand": False}
    assert room in await lobby.get("/api/rooms")


async def test_gateway_serves_its_health_and_a_page(lobby):
    assert (await lobby.http.get("/healthz")).status_code == 200
    page = await lobby.http.get("/")
    assert page.status_code == 200
    assert page.headers["Content-Type"].startswith("text/html")


async def test_every_service_reports_its_health_and_metrics(lobby):
    for service in lobby.stack.services:
        for path in ("/healthz", "/readyz", "/metrics") if service.running else ():
            assert (await lobby.http.get(service.ops_url + path)).status_code == 200
