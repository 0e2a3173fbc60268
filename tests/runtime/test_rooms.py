import re

import pytest

from ddz_runtime.config.rooms import load_rooms
from ddz_runtime.errors import StartupError

ROOM = '[[rooms]]\nid = "5-10"\nbids = [5, 10]\n'
ROB_ROOM = ROOM.replace("[5, 10]", "[5]") + 'mode = "rob"\n'


def load(tmp_path, content):
    path = tmp_path / "rooms.toml"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return load_rooms(path)


def test_the_built_in_rooms_ask_for_their_worst_loss():
    rooms = load_rooms(None)
    assert (rooms["10-20"].min_balance, rooms["1-2-3"].min_balance) == (640, 96)
    assert rooms["rob-10"].min_balance == 1280


def test_a_rob_rooms_entry_follows_its_cap(tmp_path):
    assert load(tmp_path, ROB_ROOM + "cap = 8")["5-10"].min_balance == 80


@pytest.mark.parametrize(
    "content",
    [
        *(ROOM.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be")),
        *(ROOM.replace("\n", end) for end in ("\r\n", "\r")),
        ROOM.replace(" ", "\u00a0"),
        ROOM.replace("5-10", " 5-10 "),
        ROOM + 'mode = "CLASSIC "',
    ],
)
def test_a_file_is_read_however_an_editor_saved_it(tmp_path, content):
    assert load(tmp_path, content)["5-10"].bids == (5, 10)


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ('name = " 周五场 "', {"en": "周五场", "zh": "周五场"}),
        ('name = { en = "Friday", zh = "周五场" }', {"en": "Friday", "zh": "周五场"}),
        ('name = "' + "e\u0301" * 20 + '"', {"en": "é" * 20, "zh": "é" * 20}),
        ("", None),
    ],
)
def test_a_room_may_be_named_once_or_in_each_language(tmp_path, line, name):
    assert load(tmp_path, ROOM + line)["5-10"].model_dump()["name"] == name


def test_the_example_in_the_docs_loads(tmp_path, pytestconfig):
    page = (pytestconfig.rootpath / "docs" / "settings.md").read_text("utf-8")
    assert len(load(tmp_path, re.search(r"```toml\n(.*?)```", page, re.S)[1])) == 3


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "rooms: Field required"),
        ("[[rooms]\n", "not valid TOML"),
        (ROOM * 2, "two rooms are '5-10'"),
        (ROOM.replace("[5, 10]", "[10, 5]"), "rooms #1 bids = [10, 5]: list the bids once each"),
        (ROOM.replace("[5, 10]", "[0, 5]"), "rooms #1 bids #1 = 0"),
        (ROOM.replace("[5, 10]", "[0.5]"), "rooms #1 bids #1 = 0.5"),
        (ROOM.replace("5-10", "a room"), "rooms #1 id = 'a room'"),
        (ROOM + "stake = 3\n", "rooms #1 stake = 3"),
        (ROOM + 'name = { en = "Friday" }', "rooms #1 name zh: Field required"),
        (ROOM + 'mode = "rub"', "rooms #1 mode = 'rub': Input should be 'classic', 'rob'"),
        (ROOM + 'mode = "rob"', 'rooms #1: the mode "rob" has one bid, its base stake'),
        (ROOM + "cap = 64", 'rooms #1: only the modes "rob" and "wild" have a cap'),
        (ROOM + "open_hand = true", 'rooms #1: only the modes "rob" and "wild" have an open hand'),
        (ROB_ROOM + "cap = 0", "rooms #1: a cap is from 1 to 512 times the base stake"),
        ((ROOM + 'name = "周五场"').encode("gbk"), "save it as UTF-8"),
    ],
)
def test_a_bad_file_is_explained_on_one_line(tmp_path, content, words):
    with pytest.raises(StartupError, match=re.escape(words)) as refused:
        load(tmp_path, content)
    assert "\n" not in str(refused.value)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(StartupError, match=r"DDZ_ROOMS_FILE=.*absent\.toml: No such file"):
        load_rooms(tmp_path / "absent.toml")
