"""The files that make the page, and what it says when they cannot run."""

import json
import re

import httpx
import pytest
from playwright.async_api import expect

from ddz_gateway.http.app import PAGE

pytestmark = pytest.mark.asyncio(loop_scope="session")

INLINE_PICTURE = re.compile(r'url\("data:[^"]*"\)')


async def test_the_script_and_styles_are_one_file_each_compressed_and_cached_for_good(files_url):
    async with httpx.AsyncClient(base_url=files_url, trust_env=False, verify=False) as http:
        page = await http.get("/")
        names = set(re.findall(r'<(?:link|script) [^>]*(?:href|src)="\./([^"]+)"', page.text))
        files = {name.rpartition(".")[2]: await http.get(name) for name in names}
        plain = await http.get("/", headers={"Accept-Encoding": "identity"})
        assert (await http.get("/assets/index-00000000.js")).status_code == 404

    assert (page.headers["Cache-Control"], plain.text) == ("no-cache", page.text)
    assert "Content-Encoding" not in plain.headers
    assert len(names) == len(files) == 4
    built = {path.relative_to(PAGE).as_posix() for path in PAGE.rglob("[!.]*.*")}
    later = {re.sub(r"-[\w-]{8}\.", ".", name) for name in built - names}
    assert later == {"index.html", "notifier.js", "assets/screens.js", "assets/screens.css"}
    for kind in ("js", "css"):
        assert re.fullmatch(rf"/assets/index-[\w-]{{8}}\.{kind}", files[kind].url.path)
        assert files[kind].headers["Content-Encoding"] == "gzip"
        assert "immutable" in files[kind].headers["Cache-Control"]
    assert {icon["src"] for icon in json.loads(files["webmanifest"].text)["icons"]} < names
    assert not re.search(r"@import|url\(", INLINE_PICTURE.sub("", files["css"].text))


async def test_the_styles_are_lowered_for_older_phones():
    styles = "".join(sheet.read_text() for sheet in PAGE.glob("assets/*.css"))
    styles = INLINE_PICTURE.sub("", styles)
    assert "&" not in styles
    assert re.findall(r"\ddvh", styles) == ["1dvh", "1dvh"], "only where --dvh is set"
    for name in ("mask", "user-select"):
        assert len(re.findall(rf"[;{{]{name}:", styles)) == styles.count(f"-webkit-{name}:") > 0
    assert "-webkit-touch-callout:none" in styles


async def refuse(route):
    await route.fulfill(status=404, content_type="text/css")


async def test_loading_survives_gateways_that_lack_the_files_of_this_version(pages, gateway):
    pages.allow_refusals()
    tab = await pages.open(socket=gateway)
    await gateway.requests.expect("hello")
    for kind in ("js", "css"):
        await tab.page.route(f"**/*.{kind}*", refuse, times=2)
    await tab.page.reload()
    await expect(tab["#lobby"]).to_be_visible()
    await expect(tab["#app"]).to_have_count(1)
    assert len(gateway.requests.all("hello")) == 2


async def test_a_page_whose_version_has_gone_gives_way_to_the_new_one(pages, gateway):
    async def as_the_last_version(route):
        response = await route.fetch()
        body = (await response.text()).replace("assets/index-", "assets/gone-")
        await route.fulfill(response=response, body=body)

    pages.allow_refusals()
    tab = await pages.open(socket=gateway, stop_time=True)
    await tab.page.route("**/gone-*", refuse)
    await tab.page.route(tab.page.url, as_the_last_version, times=1)
    await tab.page.reload()
    await tab.run_clock_until("#lobby", "choose a room")


async def test_a_file_that_never_comes_is_reported_and_can_be_tried_again(pages, gateway):
    pages.allow_refusals()
    tab = await pages.open(socket=gateway, stop_time=True)
    await gateway.requests.expect("hello")
    await tab.page.route("**/*.css", refuse)
    await tab.page.reload()
    await tab.run_clock_until("#boot-failed", "did not load")
    assert len(gateway.requests.all("hello")) == 1

    await tab.page.unroute("**/*.css")
    await tab["#boot-retry"].click()
    await expect(tab["#lobby"]).to_be_visible()


async def test_a_browser_that_is_too_old_is_told_so(pages):
    tab = await pages.open(script="delete window.HTMLDialogElement")
    await expect(tab["#boot-old"]).to_be_visible()
    await expect(tab["#app"]).to_be_hidden()


async def test_under_a_prefix_without_its_last_slash_the_page_adds_it(pages, files_url):
    async def as_a_careless_proxy(route):
        path = route.request.url.removeprefix(f"{files_url}/ddz").lstrip("/")
        await route.fulfill(response=await route.fetch(url=f"{files_url}/{path}"))

    tab = await pages.open()
    await tab.page.route(re.compile("/ddz"), as_a_careless_proxy)
    # The page asks whether the invitation still holds, and this server has no sockets.
    await tab.page.route_web_socket(re.compile("/ddz/ws"), lambda _socket: None)
    await tab.page.goto(f"{files_url}/ddz#party=ABCD2345", wait_until="commit")
    await expect(tab["#welcome"]).to_contain_text("A friend has asked you")
    assert tab.page.url.startswith(f"{files_url}/ddz/")
    await tab.page.unroute_all(behavior="ignoreErrors")
