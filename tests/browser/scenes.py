"""A tour of every screen at its most crowded, which takes tables that no legal game would reach."""

from playwright.async_api import expect

from ddz_engine import DECK, pick_cards
from tests.browser.devices import Finger
from tests.browser.scripted_gateway import (
    HAND,
    KITTY,
    ROB,
    ROOMS,
    WILD,
    ScriptedGateway,
    bids_of,
    career_of,
    daily_of,
    doubles_of,
    leaderboard_of,
    party_of,
    play_of,
    record_of,
    sitter,
)
from tests.browser.tournaments import scenes as tournaments

NAMES = ["W" * 20, "斗地主" * 6 + "高手", "M" * 20]
FULL_HAND = [*HAND, *KITTY]
TWELVE = pick_cards(DECK, "3456789TJQKA")
SIXTEEN = pick_cards(DECK, "33445566778899TT")
# Seat 0 has robbed back, and one peasant has doubled.
MOST_ROBBED = ROB | {"landlord": 0, "stake": 80, "multiplier": 2, "practice": True}
MOST_ROBBED["history"] = bids_of(10, 20, 40, 80) + doubles_of(Bo=True, Cy=False, Ann=True)
CAPPED = {"bombs": 1, "spring": "spring", "multiplier": 4, "scores": [1280, -640, -640]}

# The third mode is one that the page has never heard of.
TWENTY_ROOMS = [
    ROOMS[at % 4] | {"id": f"room-{at}", "mode": ("classic", "rob", "future")[at % 3]}
    for at in range(20)
]

WORDS = "h1, h2, p:not(:empty), label, input, select, button"
SEAT_PARTS = ".figure, .name, .count, .tag, .chips"
TABLE_PARTS = (
    f"button, .card, .word, .clock, #stakes, #counter, #notice:not(:empty), #keys, {SEAT_PARTS}"
)
# A title's box reaches under the button in its corner, though its words do not.
DIALOG_PARTS = WORDS.replace("h2, ", "")
RESULT_PARTS = f"{DIALOG_PARTS}, .term, .card, .avatar, .name, small, .score, #result-stage"


async def tour(pages, size, locale, new_inspection):
    """Show every screen to an inspection, and return it."""
    gateway = ScriptedGateway(NAMES[0])
    width, height = size
    tab = await pages.open(
        socket=gateway,
        stop_time=True,
        locale=locale,
        viewport={"width": width, "height": height},
        has_touch=width < 1000,
    )
    inspection = new_inspection(tab)
    for visit in VISITS:
        await visit(tab, gateway, inspection.look_at)
    return inspection


async def the_lobby(tab, gateway, look_at):
    await expect(tab["#rooms li"]).to_have_count(len(ROOMS))
    await look_at_lobby(tab, look_at, "lobby")
    if await tab["#menu-open"].is_visible():
        await tab.press("#menu-open")
        await look_at("menu", "#menu", "button")
    await tab.press("#help-open")
    await look_at("help", "#help", "button, #help-body", may_scroll="#help-body")
    await tab.escape()
    await tab.press("#account-open")
    await look_at("account", "#account", DIALOG_PARTS)
    await tab.press("#add-password")
    await look_at("password", "#credentials", DIALOG_PARTS)
    await tab.escape()
    await tab.escape()
    await tab.room("10-20").press("Enter")
    await tab.page.clock.fast_forward(4000)
    await expect(tab["#accept-bots"]).to_be_visible()
    await look_at("matching", "#matching", f"{DIALOG_PARTS}, .avatar")
    await tab.escape()
    gateway.answer(await gateway.requests.expect("cancel"), "cancelled", room="10-20")


async def look_at_lobby(tab, look_at, scene):
    """The list of rooms may scroll, so its tiles are looked at one by one."""
    around = f":is({WORDS}):not(.room), #profile, #rooms, .cast"
    await look_at(scene, "#app", around, may_scroll="#rooms")
    last = "#rooms li:last-child"
    await tab[last].scroll_into_view_if_needed()
    await look_at(f"{scene}'s last room", last, ".room, .room > :not(.emblem)")


async def a_full_lobby(tab, gateway, look_at):
    gateway.replies["rooms"] = TWENTY_ROOMS
    await tab.run_clock_until("#modes", "future")
    await look_at_lobby(tab, look_at, "full lobby")
    gateway.replies["rooms"] = ROOMS


async def the_past(tab, gateway, look_at):
    played = {"type": "played", "seat": 0, "cards": TWELVE}
    record = record_of(NAMES, history=[played], hands=[DECK[46:], DECK[:17], DECK[17:34]])
    games = [record | {"seat": seat % 3, "practice": seat > 1} for seat in range(8)]
    gateway.replies["me/games"] = {"games": games, "next": "more"}
    gateway.replies["games/past"] = record
    better = played | {"cards": TWELVE[1:]}
    judged = {"best": better, "win_chance": 0.5, "loss": 0.05, "mark": "inaccuracy"}
    gateway.replies["games/past/review"] = {"moves": [judged], "accuracy": [0.5, 1, None]}
    await tab.press("#games-open")
    await expect(tab["#games-list a"]).to_have_count(len(games))
    await look_at("my games", "#games", "button, ul", may_scroll="#games-list")
    await tab["#games-list a"].first.press("Enter")
    await expect(tab["#replay-advice .card"].first).to_be_visible()
    parts = f"#replay-board :is({WORDS}, a, .card, bdi, dt, dd, b), #bar button"
    await look_at("replay", "#app", parts, may_scroll="#replay, #review-moves")
    await tab["#review-moves"].scroll_into_view_if_needed()
    await look_at("review", "#review", "button, p, #review-graph", may_scroll="#review-moves")
    await tab.escape()
    await expect(tab["#games"]).to_be_visible()
    await tab.escape()


async def ratings(tab, gateway, look_at):
    gateway.replies["leaderboard"] = leaderboard_of(NAMES * 34, since=1_800_000_000_000)
    huge = {"games": 120_000, "wins": 60_000}
    best_win = {"chips": 64_000, "table": "past"}
    gateway.replies["players/p"] = career_of(
        NAMES[0],
        rank=10_000,
        chips=-1_234_567,
        landlord=huge,
        peasant=huge,
        best_win=best_win,
        **huge,
    )
    place = {"name": NAMES[0], "scoring": "chips", "ended_at": 0, "rank": 2345, "entrants": 3000}
    places = [place | {"tournament": str(at), "score": -12_800} for at in range(5)]
    gateway.replies["players/p/places"] = {"places": places}
    await tab.press("#leaderboard-open")
    await tab.press("#period-week")
    await expect(tab["#leaderboard-note"]).to_contain_text("2027")
    parts = ".close, #periods, ol, p"
    await look_at("leaderboard", "#leaderboard", parts, may_scroll="#leaderboard-list")
    await tab.press("#leaderboard .mine")
    await expect(tab["#career .graph"]).to_be_visible()
    await expect(tab["#places a"]).to_have_count(len(places))
    parts = ":is(button, bdi, .avatar, b, dt, small, .rank-in-words):not(#places *)"
    await look_at("profile", "#career", parts, may_scroll="#career-body")
    await tab["#places li:last-child"].scroll_into_view_if_needed()
    await look_at("a place", "#places li:last-child", "a > *")
    await tab.escape()
    await tab.escape()


async def watching(tab, gateway, look_at):
    watcher = gateway.watcher
    people = [{"name": name, "avatar": face} for face, name in enumerate(NAMES)]
    listed = {"table": "ABCD2345", "room": "rob-10", "watchers": 1000, "seats": people}
    gateway.replies["tables"] = {"tables": [listed] * 8}
    await tab.press("#live-open")
    await expect(tab["#live-list a"]).to_have_count(8)
    await look_at("games to watch", "#live", "button, ul", may_scroll="#live-list")
    await tab["#live-list a"].first.press("Enter")
    await watcher.requests.expect("watch")
    party = party_of(NAMES)
    watcher.send("intermission", **party_of(NAMES, seat=None, seats=[*party["seats"][:2], None]))
    await expect(tab["#watch-seats li"]).to_have_count(3)
    await look_at("intermission", "#watch", f"{WORDS}, .avatar, bdi, small")

    plays = [{"type": "played", "seat": seat, "cards": SIXTEEN} for seat in (0, 1)]
    seats = [sitter(name, cards_left=20, online=False, autoplay=True) for name in NAMES]
    await watcher.deal_under_way(
        2, **MOST_ROBBED | {"history": MOST_ROBBED["history"] + plays}, seats=seats
    )
    watcher.send("watchers", table=watcher.table, count=1000)
    await expect(tab["#watchers"]).to_have_text("1,000")
    await look_at("watching", "#app", TABLE_PARTS)
    watcher.finish(**CAPPED)
    watcher.send("intermission", seats=[None] * 3)
    await expect(tab["#result"]).to_be_visible()
    await tab.page.clock.fast_forward(2000)
    await look_at("watched result", "#result", RESULT_PARTS)
    await tab.escape()
    await expect(tab["#live"]).to_be_visible()
    await tab.escape()


async def friends(tab, gateway, look_at):
    await tab.press("#friends-open")
    await look_at("friends", "#friends", DIALOG_PARTS)
    party = party_of(NAMES)
    gateway.send("party", **party | {"seats": [*party["seats"][:2], None]})
    await look_at("friends' table", "#party", f"{WORDS}, img, .avatar, bdi, small, .score")

    await gateway.deal_under_way(
        practice=True,
        party=True,
        landlord=0,
        seats=[sitter(name, avatar=face) for face, name in enumerate(NAMES, 3)],
    )
    gateway.played(0, TWELVE, "straight")
    gateway.finish()
    party["sheet"] = [{"table": gateway.table, "scores": [40, -20, -20]}] * 12
    party["seats"][1]["ready"] = True
    gateway.send("party", **party | {"played": 12})
    await expect(tab["#result .total"]).to_have_count(3)
    await expect(tab["#result #report-open"]).to_have_count(1)
    await tab.page.clock.fast_forward(2000)
    await look_at("friends' result", "#result", RESULT_PARTS)
    await tab.press("#result-scores")
    await look_at("score sheet", "#sheet", "button, #sheet-body", may_scroll="#sheet-body")
    gateway.send("party_left")


async def the_table(tab, gateway, look_at):
    await gateway.deal(bids=[1, 2, 3], practice=True, seats=[sitter(name) for name in NAMES])
    await expect(tab["#bids"]).to_be_visible()
    await look_at("bidding", "#app", TABLE_PARTS)

    plays = zip(range(3), (SIXTEEN, SIXTEEN, TWELVE), strict=True)
    crowded = {
        "landlord": 0,
        "stake": 2000,
        "multiplier": 16,
        "hand": FULL_HAND,
        "history": [{"type": "played", "seat": seat, "cards": cards} for seat, cards in plays],
        "seats": [sitter(NAMES[0], cards_left=20)]
        + [sitter(name, cards_left=2, online=False, autoplay=True) for name in NAMES[1:]],
    }
    await gateway.deal_under_way(to_move=0, **crowded)
    await expect(tab["#cannot-beat"]).to_be_visible()
    await look_at("nothing beats it", "#app", TABLE_PARTS)

    beatable = [*crowded["history"][:2], {"type": "played", "seat": 2, "cards": TWELVE[:-1]}]
    await gateway.deal_under_way(to_move=0, **crowded | {"history": beatable})
    await expect(tab["#plays"]).to_be_visible()
    # Twenty taps can select twenty cards only if each hits a card of its own.
    await Finger(tab).select(await tab.cards_in("#hand"))
    await tab.expect_selected(FULL_HAND)
    await tab.page.keyboard.press("Enter")
    gateway.answer(await gateway.requests.expect("play"), "error", code="not_a_combination")
    await expect(tab["#notice.problem"]).to_be_visible()
    await look_at("refused", "#app", TABLE_PARTS)

    await gateway.deal_under_way(to_move=1, **crowded)
    await tab.expect_cards("#move-mine", SIXTEEN)
    await tab.press("#last-trick-open")
    await look_at("recent plays", "#last-trick", "button, #tricks", may_scroll="#tricks")
    await tab.escape()
    await tab.press("#autoplay")
    await look_at("question", "#question", WORDS)
    await tab.escape()
    gateway.event("seat", to_move=1, seat=0, online=True, autoplay=True)
    await expect(tab["#take-back"]).to_be_visible()
    await look_at("autoplay", "#app", TABLE_PARTS)


async def robbing_and_talk(tab, gateway, look_at):
    seats = [sitter(name, cards_left=20) for name in NAMES]
    history = MOST_ROBBED["history"][:-1]
    await gateway.deal_under_way(
        **MOST_ROBBED | {"phase": "doubling", "history": history}, hand=FULL_HAND, seats=seats
    )
    await expect(tab["#doubles"]).to_be_visible()
    await look_at("doubling", "#app", TABLE_PARTS)

    gateway.event("doubled", 0, seat=0, on=True, by="player")
    await expect(tab["#seat-mine .doubled"]).to_be_visible()
    await look_at("doubled", "#app", TABLE_PARTS)
    await tab.press("#talk-open")
    await look_at("talk", "#talk", DIALOG_PARTS)
    await tab.press('[data-phrase="one_moment"]')
    gateway.answer(await gateway.requests.expect("say"), "ok")
    for seat, phrase in ((1, "one_moment"), (2, "cry")):
        gateway.send("said", table=gateway.table, seat=seat, phrase=phrase)
    await expect(tab[".bubble"]).to_have_count(3)
    await look_at("bubbles", "#app", TABLE_PARTS.replace(SEAT_PARTS, ".bubble"))

    gateway.finish(**CAPPED)
    await expect(tab["#result .bubble"]).to_have_count(3)
    await tab.page.clock.fast_forward(2000)
    await look_at("rob's result", "#result", RESULT_PARTS)


async def wild_cards(tab, gateway, look_at):
    seats = [sitter(name, cards_left=20) for name in NAMES]
    hand = pick_cards(DECK, "3355566777799TJQKA2R")
    table = MOST_ROBBED | WILD | {"wild": "7", "hand": hand, "seats": seats}
    doubling = {"phase": "doubling", "history": MOST_ROBBED["history"][:-1]}
    await gateway.deal_under_way(**table | doubling)
    await tab.press("#open-hand-switch")
    await look_at("opening the hand", "#app", TABLE_PARTS)

    opened = [*doubling["history"], {"type": "doubled", "seat": 0, "on": True, "open": True}]
    gateway.event("doubled", 0, seat=0, on=True, open=True, hand=hand, by="player")
    await expect(tab["#seat-mine .tag.open"]).to_be_visible()
    await tab.page.clock.fast_forward(2000)
    await look_at("own open hand", "#app", TABLE_PARTS)
    await tab.page.keyboard.type("55667777")
    await tab.press("#play")
    await look_at("chooser", "#chooser", "#readings, .close, .clock, p", may_scroll="#readings")
    await tab.escape()

    bombs = [play_of(0, "7999", "9999"), play_of(1, "5555"), play_of(2, "BR")]
    await gateway.deal_under_way(**table | {"history": opened + bombs})
    gateway.finish(**CAPPED | {"bombs": 3, "multiplier": 16})
    await tab.page.clock.fast_forward(2000)
    await look_at("wild result", "#result", RESULT_PARTS)

    plays = [play_of(seat, "3456789TJQKA") for seat in (1, 2)]
    opened = [*doubling["history"], opened[-1] | {"seat": 2}, *plays]
    await gateway.deal_under_way(**table | {"landlord": 2, "shown": hand, "history": opened})
    await tab.expect_cards("#open-hand", hand)
    await look_at("open hand", "#app", TABLE_PARTS)
    gateway.finish()
    await tab.press("#exit")

    watcher = gateway.watcher
    watches = len(watcher.requests.all("watch"))
    await tab.page.evaluate("location.hash = 'watch=ABCD2345'")
    await watcher.requests.expect("watch", watches + 1)
    for landlord in (0, 1):
        shown = {"landlord": landlord, "hand": [], "shown": hand, "history": opened}
        await watcher.deal_under_way(**table | shown)
        await expect(tab["#open-hand"]).to_have_class(("mine", "right")[landlord])
        await look_at(f"watched open hand {landlord}", "#app", TABLE_PARTS)
    await tab.escape()


async def the_result(tab, gateway, look_at):
    seats = [sitter(name) for name in NAMES]
    await gateway.deal_under_way(practice=True, stake=2000, seats=seats)
    gateway.played(0, TWELVE, "straight")
    gateway.finish(
        winner="peasants",
        spring="anti_spring",
        bombs=5,
        multiplier=16,
        scores=[32_000, 32_000, -64_000],
        hands=[[], DECK[:17], DECK[17:36]],
    )
    await tab.expect_cards("#result .went-out", TWELVE)
    await tab.page.clock.fast_forward(2000)
    await look_at("result", "#result", RESULT_PARTS)


async def the_daily_challenge(tab, gateway, look_at):
    seats = [sitter(NAMES[0]), sitter("Bot 2", bot=True), sitter("Bot 3", bot=True)]
    await gateway.deal_under_way(practice=True, room="@daily", landlord=0, stake=3, seats=seats)
    gateway.played(0, TWELVE, "straight")
    deals = [*((f"deal-{at}", at % 3) for at in range(5)), (gateway.table, 1)]
    gateway.replies["me/daily"] = daily_of(*deals, streak=120, best_streak=365)
    standing = {"points": 12, "margin": -576, "deals": 5}
    players = [one | standing for one in leaderboard_of(NAMES * 33)["players"]]
    gateway.replies["daily"] = {"players": players, "own": players[0]}
    gateway.finish(spring="spring", bombs=3, multiplier=16, scores=[96, -48, -48])
    await tab.run_clock_until("#daily-par-replay", "")
    await tab.page.clock.fast_forward(2000)
    await look_at("daily result", "#result", RESULT_PARTS)
    await tab.press("#daily-see-list")
    await expect(tab["#daily-list li"]).to_have_count(len(players))
    around = "#daily-close, #daily-tabs button, #daily-body, #daily-foot > *"
    await look_at("daily list", "#daily", around, may_scroll="#daily-body")
    await tab.press("#daily-tab-deals")
    await look_at("daily deal", "#daily-deals li:first-child", "b, span:has(small), button")
    await look_at("daily deals", "#daily", around, may_scroll="#daily-body")
    await tab.escape()


async def a_tournament(tab, gateway, look_at):
    await tab.press("#exit")
    await tournaments.visit(tab, gateway, look_at, NAMES, TABLE_PARTS, RESULT_PARTS)


async def the_name_form(_tab, gateway, look_at):
    """It has the most to say when an account has been forgotten."""
    gateway.answer(await gateway.requests.expect("hello"), "error", code="unauthorized")
    await look_at("naming", "#naming", f"{WORDS}, .cast")


VISITS = (
    the_lobby,
    a_full_lobby,
    the_past,
    ratings,
    watching,
    friends,
    the_table,
    robbing_and_talk,
    wild_cards,
    the_result,
    the_daily_challenge,
    a_tournament,
    the_name_form,
)
