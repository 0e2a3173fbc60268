"""The page's spare copy of its token, and that no other site can use it."""

NO_TOKEN = {"X-DDZ-Token": "none"}
NOBODY = {"player": None, "token": None}
LOGIN = {"username": "lin", "password": "correct horse"}


async def sign_up_from_the_page(lobby, **headers):
    return await lobby.http.post("/api/players", json={"name": "Lin"}, headers=NO_TOKEN | headers)


async def test_a_page_behind_a_proxys_password_gets_its_lost_token_back_until_it_signs_out(lobby):
    lobby.http.auth = ("family", "the proxy's password")
    assert await lobby.get("/api/sessions/current", headers=NO_TOKEN) == NOBODY
    token = (await sign_up_from_the_page(lobby)).json()["token"]
    session = await lobby.get("/api/sessions/current", headers=NO_TOKEN)
    assert (session["token"], session["player"]["name"]) == (token, "Lin")

    headers = {"X-DDZ-Token": token}
    await lobby.http.post("/api/me/password", json=LOGIN, headers=headers)
    assert (await lobby.http.delete("/api/sessions/current", headers=headers)).status_code == 200
    assert list(lobby.http.cookies) == ["ddz_device"]
    await lobby.http.post("/api/sessions", json=LOGIN, headers=NO_TOKEN)
    assert (await lobby.get("/api/sessions/current", headers=NO_TOKEN))["player"]["name"] == "Lin"


async def test_a_token_from_before_there_was_a_cookie_is_given_one(lobby):
    guest = await lobby.sign_up()
    assert not lobby.http.cookies
    await lobby.get("/api/sessions/current", headers={"X-DDZ-Token": guest.token})
    assert (await lobby.get("/api/sessions/current", headers=NO_TOKEN))["token"] == guest.token


async def test_the_cookie_is_hidden_from_scripts_other_sites_and_plain_http(lobby):
    response = await sign_up_from_the_page(lobby, **{"X-Forwarded-Proto": "https"})
    assert {"HttpOnly", "SameSite=strict", "Secure"} < set(
        response.headers["Set-Cookie"].split("; ")
    )


async def test_what_another_site_can_make_a_browser_send_achieves_nothing(lobby):
    await sign_up_from_the_page(lobby)
    assert await lobby.get("/api/sessions/current") == NOBODY
    for site in ("same-site", "cross-site"):
        headers = NO_TOKEN | {"Sec-Fetch-Site": site}
        assert await lobby.get("/api/sessions/current", headers=headers) == NOBODY
    assert (await lobby.http.post("/api/me/top-up")).status_code == 401
    # A form, which would swap the player's account for one of the other site's choosing.
    form = await lobby.http.post(
        "/api/players", content='{"name": "Mallory"}', headers={"Content-Type": "text/plain"}
    )
    assert (form.status_code, form.headers.get("Set-Cookie")) == (201, None)
    asking_leave = {"Origin": "http://other.test", "Access-Control-Request-Method": "GET"}
    preflight = await lobby.http.options("/api/sessions/current", headers=asking_leave)
    assert "Access-Control-Allow-Origin" not in preflight.headers
