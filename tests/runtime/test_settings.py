import pytest

from ddz_runtime.config.settings import Settings, load_settings
from ddz_runtime.config.urls import split_amqp_urls
from ddz_runtime.errors import StartupError


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DDZ_PORT", "http://ddz:8000"),
        ("DDZ_PLAY_SECONDS", "0"),
        ("DDZ_BID_SECONDS", "nan"),
        ("DDZ_GRACE_SECONDS", "10s"),
        ("DDZ_BOT_LEVEL", "hard"),
        ("DDZ_NAMESPACE", "it's"),
        ("DDZ_TRUSTED_PROXIES", "proxy.example"),
        ("DDZ_TRUSTED_PROXIES", "*"),
        ("DDZ_TRUSTED_PROXIES", "127.0.0.1, 10.0.0.1/8"),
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


@pytest.mark.parametrize(
    ("url", "words"),
    [
        ("redis://:hunter2@localhost?colour=red", "'colour' after the ?"),
        ("redis://:hunter2@localhost?db=1&socket_timeout=soon", "'socket_timeout'"),
        ("redis://:hunter2@localhost?ssl_cert_reqs=none", "unknown to redis://"),
        ("rediss://:hunter2@localhost?ssl_cert_reqs=maybe", "'ssl_cert_reqs'"),
        ("redis://localhost?password=a&hunter2=b", "an option"),
        ("redis://:hunter2@localhost/games", "database's number"),
        ("redis://:12/hunter2@localhost", "%2F"),
        ("redis://:12?hunter2@localhost", "%3F"),
        ("amqp://ddz:12#hunter2@localhost", "%23"),
        ("amqp://ddz:hunter2@one:5672,two:5672/", "a whole URL"),
        ("amqp://ddz:hunter2@one/,redis://two", "write it as amqp://"),
    ],
)
def test_a_bad_option_or_an_unescaped_password_is_explained(monkeypatch, url, words):
    monkeypatch.setenv("DDZ_AMQP_URL" if url.startswith("amqp") else "DDZ_REDIS_URL", url)
    with pytest.raises(StartupError) as refused:
        load_settings()
    assert words in str(refused.value)
    assert "hunter2" not in str(refused.value)


@pytest.mark.parametrize(
    "url",
    [
        "redis://user:p%2Fa@ss@[::1]:6379/3",
        "redis://localhost/?password=a@b&client_name=ddz",
        "rediss://localhost?ssl_cert_reqs=none&ssl_ca_certs=/etc/ca.pem",
        "unix:///run/redis@ddz.sock?db=2",
    ],
)
def test_ordinary_redis_urls_are_accepted(url):
    assert Settings(redis_url=url).redis_url.get_secret_value() == url


@pytest.mark.parametrize("listed", ["{},{}", " {}, {},\n", "{}\n{}"])
def test_several_broker_urls_are_told_from_a_comma_in_a_password(listed):
    urls = ["amqp://ddz:a,b@one:5672/", "amqps://ddz:a,b@two/games?heartbeat=9"]
    assert (
        split_amqp_urls(Settings(amqp_url=listed.format(*urls)).amqp_url.get_secret_value()) == urls
    )


def test_fractions_and_tls_schemes_are_accepted(monkeypatch):
    monkeypatch.setenv("DDZ_BID_SECONDS", "0.5")
    monkeypatch.setenv("DDZ_REDIS_URL", "rediss://localhost")
    monkeypatch.setenv("DDZ_AMQP_URL", "amqps://localhost")
    assert load_settings().bid_seconds == 0.5


def test_every_setting_is_documented(pytestconfig):
    page = (pytestconfig.rootpath / "docs" / "settings.md").read_text("utf-8")
    assert [name for name in Settings.model_fields if f"`DDZ_{name.upper()}`" not in page] == []


@pytest.mark.parametrize(("typed", "level"), [("INFO", "info"), ("Warn ", "warning")])
def test_a_log_level_may_be_written_as_other_programs_take_it(monkeypatch, typed, level):
    monkeypatch.setenv("DDZ_LOG_LEVEL", typed)
    assert load_settings().log_level == level


@pytest.mark.parametrize(
    ("typed", "used"),
    [
        ("postgres://u:p@db/ddz?sslmode=require", "postgresql://u:p@db/ddz?sslmode=require"),
        (" PostgreSQL+asyncpg://u:a,b@one:1,two:2/ddz", "postgresql://u:a,b@one:1,two:2/ddz"),
        ("postgresql://u@x:p@s:s@db/ddz?user=b@c", "postgresql://u%40x:p%40s:s@db/ddz?user=b@c"),
        ("postgresql://u:a#b?c[ 5%@db", "postgresql://u:a#b?c[%205%25@db"),
        ("jdbc:postgresql://db/ddz?user=u", "postgresql://db/ddz?user=u"),
        ("host=db password='a b'\n", "host=db password='a b'"),
        ("postgresql:///ddz?host=/run/postgresql", "postgresql:///ddz?host=/run/postgresql"),
        ("sqlite+aiosqlite:////var/my games.db", "sqlite:////var/my games.db"),
        ("sqlite:///history.db", "sqlite:////history.db"),
    ],
)
def test_a_database_url_is_taken_as_other_tools_write_it(monkeypatch, typed, used):
    monkeypatch.chdir("/")
    monkeypatch.setenv("DDZ_DATABASE_URL", typed)
    assert load_settings().database_url.get_secret_value() == used


@pytest.mark.parametrize(
    ("url", "words"),
    [
        ("mysql://u:hunter2@db", "postgresql://"),
        ("postgresql://u:12/hunter2@db", "%2F"),
        ("postgresql://u:hunter2@[::1/ddz", "postgresql://"),
        ("postgresql://one:hunter2,two", "a port is a number"),
        ("postgresql://u:hunter2@db/ddz?pgbouncer=true", "'pgbouncer' is not an option"),
        ("postgresql://u:hunter2@db/ddz?sslmode=require&schema=public", "'schema' is not"),
        ("postgresql://db/ddz?password=a&hunter2=b", "what follows the password"),
        ("postgresql://u:hunter2@db/ddz?sslmode=requre", 'sslmode value: "requre"'),
        ("postgresql://u:hunter2@db/ddz?connect_timeout=soon", "connect_timeout"),
        ("postgresql://u:hunter2@db/ddz?sslmode=require&sslrootcert=system", "verify-full"),
        ("host=db password=hunter2 colour=red", "'colour' is not"),
        ("sqlite://", "sqlite:///"),
        ("sqlite://hunter2.db", "sqlite:///"),
    ],
)
def test_a_bad_database_url_is_explained_and_not_echoed(monkeypatch, url, words):
    monkeypatch.setenv("DDZ_DATABASE_URL", url)
    with pytest.raises(StartupError, match=r"DDZ_DATABASE_URL is not valid: ") as refused:
        load_settings()
    assert words in str(refused.value)
    assert "hunter2" not in str(refused.value)
