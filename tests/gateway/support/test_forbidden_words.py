import pytest
from structlog.testing import capture_logs

from ddz_gateway.accounts.forbidden_words import ForbiddenWords, load_forbidden_words
from ddz_gateway.accounts.word_list import entries_in
from ddz_runtime.errors import StartupError
from tests.gateway.test_accounts import call

WORDS = "# Staff\r\nAdmin  # and so on\r\n\r\n管理员，客服\r\nकाम\r\n"
LONG = "a sentence that is much longer than any name could be"


@pytest.fixture
def file(tmp_path):
    (tmp_path / "words.txt").write_text(WORDS, "utf-8-sig")
    return tmp_path / "words.txt"


@pytest.mark.parametrize(
    ("entry", "barred", "accepted"),
    [
        ("s&m", "S&M|I like s & m", "Jo Smith|S. M. Jones|Chris&Mia"),
        ("13.", "13.", "Lin2013|Lin13"),
        ("a**", "A**|big a**", "Ann|A|John A Smith"),
        ("pen*s", "PEN*S", "Pens"),
        ("g-spot", "G-spot|g spot|GSpot", "Big Spot"),
        ("*admin*", "Admin", "badminton"),
        ("ass", "Big Ass|BigAss|BIGAss|ass99|a.s.s|a s s|aSs|我是ass|a😀s😀s", "Cassandra|Bass"),
        ("anal", "Anal|an al", "Ana Lopez|Ana L. Lopez|Canal"),
        ("admin", "ADMIN|the a.d m-i_n|ａｄ\u200bｍｉｎ|a\u0336dmin|ⓐⓓⓜⓘⓝ|𝐚𝐝𝐦𝐢𝐧", "badminton"),
        ("admin", "ádmin|a\u0301dmin|аdmin|АDМІΝ|ADMİN|admın|ᴀᴅᴍɪɴ|ađmin", "Adrnin"),
        ("管理员", "管理員|我是管·理 员啊", "管理"),
        ("管理員", "管理员", "理员"),
        ("奶", "奶| 奶! ", "奶茶|牛 奶|奶🐮"),
        ("x", "X", "Malcolm X"),
        ("🖕", "🖕|🖕🏽", "😀"),
        ("69", "Lin69", "Lin1969"),
        ("blue waffle", "BlueWaffle|blue_waffle", "Blue Sky"),
        ("kåt", "KÅT", "Kat|Kät"),
        ("cabrón", "Cabron|CABRÓN", "Carbon"),
        ("мат", "МАТ|мaт", "Mat|Матвей"),
        ("काम", "काम", "कम|कामना"),
        ("バカ", "ﾊﾞｶだ", "ハカ"),
        ("시발", "시발놈", "시바"),
    ],
)
def test_an_entry_bars_its_word_in_any_disguise_and_no_ordinary_name(entry, barred, accepted):
    words = ForbiddenWords([entry])
    assert [name for name in barred.split("|") if not words.are_in(name)] == []
    assert [name for name in accepted.split("|") if words.are_in(name)] == []


@pytest.mark.parametrize(
    "text",
    [
        "# Staff\nadmin  # and so on\n\n客服",
        *(f"admin{between}客服" for between in (",", "，", "、", "; ", "|", "\t", "/", " / ")),
        *(f"admin{between}1\n客服{between}20" for between in (",", "\t", "|", " ", "=")),
        "admin,1\n客服",
        "1,admin\n2,客服",
        "1. admin\n2. 客服",
        "admin,staff\n客服,staff",
        "id,word,note\n1,admin,ours\n2,客服,theirs",
        '"# Staff, and so on",,\n"admin",,\n,,\n"客服",,',
        "sep=;\nOur list\nWord;Level\nadmin;1\n客服;2",
        "admin,#ours\n客服#也是",
        '["admin", "客服"]',
    ],
)
def test_a_list_is_read_however_it_is_laid_out(text):
    assert [entry.strip() for entry in entries_in(text)] == ["admin", "客服"]


@pytest.mark.parametrize(
    ("text", "entries"),
    [
        ("admin,1", ["admin"]),
        ("admin,root\n69", ["admin", "root", "69"]),
        ("admin,root,69", ["admin", "root", "69"]),
        ("管理员 客服　官方", ["管理员", "客服", "官方"]),
        ("admin moderator support staff", ["admin", "moderator", "support", "staff"]),
        ("a\nb\nadmin moderator root staff", ["a", "b", "admin", "moderator", "root", "staff"]),
        ("admin\nblue waffle", ["admin", "blue waffle"]),
        ('"blue waffle"', ["blue waffle"]),
        (f"admin\n{LONG}", ["admin", LONG]),
        ("f#ck\ns/m\nspam.example/win", ["f#ck", "s/m", "spam.example/win"]),
        ("", []),
    ],
)
def test_words_are_told_from_phrases(text, entries):
    assert entries_in(text) == entries


def test_the_lines_of_phrases_that_can_bar_nothing_are_named():
    phrases = ["leather straight jacket", "blue waffle", LONG]
    with capture_logs() as logged:
        assert entries_in("\n".join([*"abc", *phrases])) == [*"abc", *phrases]
    assert [one["lines"] for one in logged] == [[4, 6]]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
def test_a_file_is_read_in_any_encoding_of_unicode(file, encoding):
    file.write_bytes(WORDS.encode(encoding))
    words = load_forbidden_words(file)
    assert list(map(words.are_in, ["admin", "客服", "काम", "Staff"])) == [True, True, True, False]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("管理员".encode("gbk"), "not UTF-8"),
        (b"PK\3\4\x14\0\0\0", "not UTF-8"),
        (b"# Staff\nadmin root", "line 2, 'admin root', may be one phrase or several words"),
        (b"a\n" * 1_000_001, "over 2,000,000 bytes"),
        (None, "No such file"),
    ],
    ids=["gbk", "workbook", "spaces", "large", "missing"],
)
def test_a_file_that_cannot_be_used_stops_the_start_with_its_cause(tmp_path, content, cause):
    if content:
        (tmp_path / "words.txt").write_bytes(content)
    with pytest.raises(StartupError, match=f"DDZ_FORBIDDEN_WORDS_FILE=.*{cause}"):
        load_forbidden_words(tmp_path / "words.txt")


async def test_neither_a_sign_up_nor_a_change_of_name_gets_past_the_list(open_lobby, file):
    lobby = await open_lobby(forbidden_words_file=file)
    for method, path in (("POST", "players"), ("PATCH", "me")):
        status, reply = await call(lobby, method, path, await lobby.sign_up(), name="Admin 1")
        assert (status, reply["cause"]) == (422, "name_forbidden")
