import pytest

from ddz_runtime.errors import StartupError
from ddz_runtime.settings import Settings, load_settings


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DDZ_PORT", "tcp://ddz:8000"),
        ("DDZ_PLAY_SECONDS", "0"),
        ("DDZ_BID_SECONDS", "nan"),
        ("DDZ_GRACE_SECONDS", "10s"),
        ("DDZ_BOT_LEVEL", "hard"),
        ("DDZ_NAMESPACE", "it's"),
    ],
)
def test_a_bad_setting_is_named_with_its_value_on_one_line(monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(StartupError) as refused:
        load_settings()
    assert str(refused.value).startswith(f"{name}={value!r} is not valid: ")
    assert "\n" not in str(refused.value)


@pytest.mark.parametrize("url", ["http://:hunter2@localhost", "redis://:hunter2@localhost:x"])
def test_a_bad_url_is_not_echoed(monkeypatch, url):
    monkeypatch.setenv("DDZ_REDIS_URL", url)
    with pytest.raises(StartupError, match=r"DDZ_REDIS_URL .* redis://") as refused:
        load_settings()
    assert "hunter2" not in str(refused.value)


def test_fractions_and_tls_schemes_are_accepted(monkeypatch):
    monkeypatch.setenv("DDZ_BID_SECONDS", "0.5")
    monkeypatch.setenv("DDZ_REDIS_URL", "rediss://localhost")
    monkeypatch.setenv("DDZ_AMQP_URL", "amqps://localhost")
    assert load_settings().bid_seconds == 0.5


def test_every_setting_is_documented(pytestconfig):
    page = (pytestconfig.rootpath / "docs" / "settings.md").read_text("utf-8")
    assert [name for name in Settings.model_fields if f"`DDZ_{name.upper()}`" not in page] == []
