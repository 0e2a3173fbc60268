"""Settings that are mistyped, come from files, or are added by Kubernetes."""

import pytest

from ddz_runtime.config.environment import unknown_names
from ddz_runtime.config.settings import Settings, load_settings
from ddz_runtime.errors import StartupError

SECRETS = {
    "redis_url": "redis://:hunter2@localhost/1",
    "amqp_url": "amqp://ddz:hunter2@localhost/",
    "database_url": "postgresql://ddz:hunter2@localhost/ddz",
    "loadtest_key": "hunter2-hunter2-hunter2",
}


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("DDZ_KEEP_GAME_DAYS", "DDZ_KEEP_GAMES_DAYS"),
        ("ddz_loglevel", "DDZ_LOG_LEVEL"),
        ("DDZ_PROT", "DDZ_PORT"),
        ("DDZ_SECONDS_PLAY", "DDZ_PLAY_SECONDS"),
        ("DDZ_DATABASE_URI", "DDZ_DATABASE_URL"),
        ("DDZ_REDIS_URL_FILES", "DDZ_REDIS_URL_FILE"),
        ("DDZ__NAMESPACE", "DDZ_NAMESPACE"),
        ("DDZNAMESPACE", "DDZ_NAMESPACE"),
    ],
)
def test_a_name_that_is_close_to_a_setting_stops_the_start(monkeypatch, typed, meant):
    monkeypatch.setenv(typed, "hunter2")
    with pytest.raises(StartupError, match=f"^{typed} .* did you mean {meant}\\?") as refused:
        load_settings()
    assert "hunter2" not in str(refused.value)


def test_what_kubernetes_says_of_its_services_changes_nothing(monkeypatch):
    defaults = load_settings()
    for service in ("DDZ", "DDZ_OPS", "DDZ_REDIS", "DDZ_GATEWAY"):
        for name, value in {
            "SERVICE_HOST": "10.0.0.1",
            "SERVICE_PORT": "80",
            "SERVICE_PORT_HTTP": "80",
            "PORT": "tcp://10.0.0.1:80",
            "PORT_80_TCP": "tcp://10.0.0.1:80",
            "PORT_80_TCP_PORT": "80",
            "PORT_80_TCP_ADDR": "10.0.0.1",
        }.items():
            monkeypatch.setenv(f"{service}_{name}", value)
    monkeypatch.setenv("DDZ_IMAGE_TAG", "latest")
    assert load_settings() == defaults
    assert list(unknown_names(Settings.model_fields)) == ["DDZ_IMAGE_TAG"]


@pytest.mark.parametrize("field", SECRETS)
def test_a_secret_is_the_same_with_a_newline_and_from_a_file(monkeypatch, tmp_path, field):
    variable, secret = f"DDZ_{field.upper()}", SECRETS[field]
    monkeypatch.setenv(variable, secret + "\n")
    assert getattr(load_settings(), field).get_secret_value() == secret

    (tmp_path / "secret").write_text(secret + "\r\n", "utf-8-sig")
    monkeypatch.setenv(f"{variable}_FILE", str(tmp_path / "secret"))
    with pytest.raises(StartupError, match="both set"):
        load_settings()
    monkeypatch.setenv(variable, "")
    assert getattr(load_settings(), field).get_secret_value() == secret


@pytest.mark.parametrize(
    ("path", "words"),
    [
        ("{}/absent", "/absent: No such file"),
        ("{}/empty", "/empty: the file is empty"),
        (SECRETS["redis_url"], "DDZ_REDIS_URL_FILE: No such file"),
    ],
)
def test_a_secrets_file_that_cannot_be_used_is_explained(monkeypatch, tmp_path, path, words):
    (tmp_path / "empty").write_text("\n")
    monkeypatch.setenv("DDZ_REDIS_URL_FILE", path.format(tmp_path))
    with pytest.raises(StartupError, match=words):
        load_settings()
