import pytest

from ddz_accounts.names import clean_name
from ddz_runtime.http.refusals import Refused


@pytest.mark.parametrize(
    "name",
    ["地主", "Zoë", "مريم", "अनु", "می\u200cخواهم", "👩\u200d👩\u200d👧", "❤️", "<b>x</b>", "x" * 20],
)
def test_a_name_in_any_script_is_kept_as_typed(name):
    assert clean_name(name) == name


def test_a_name_is_trimmed_and_composed_before_it_is_measured():
    assert clean_name("\u3000 " + "e\u0301" * 20 + "\n") == "é" * 20


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("", "1 to 20"),
        ("   ", "1 to 20"),
        ("x" * 21, "1 to 20"),
        ("a\nb", "U\\+000A"),
        ("a\x00", "U\\+0000"),
        ("a\u202eb", "U\\+202E"),
        ("a\u2028b", "U\\+2028"),
        ("\u200b", "visible"),
        ("\u3164", "visible"),
    ],
)
def test_a_bad_name_is_refused_with_the_reason(name, words):
    with pytest.raises(Refused, match=words):
        clean_name(name)
