import json
import signal
import socket
from ipaddress import ip_address

import httpx
import psutil
import pytest

from ddz_launcher.exit_status import STARTUP_ERROR
from ddz_launcher.lan import lan_address
from tests.harness.ddz_command import Up, play_a_game, request, run_ddz, wait_for
from tests.harness.servers import installed_binaries

DATA = ("--data-dir", """Lin's "数据" $HOME; [1] {a,b} 100% \\*?""")


def refusal(result):
    assert result.returncode == STARTUP_ERROR
    [line] = result.stderr.splitlines()
    return line


@pytest.mark.long
class TestWithPrivateServers:
    """These share one `ddz up`, because a RabbitMQ takes seconds to boot."""

    @pytest.fixture(scope="class")
    @staticmethod
    def up(tmp_path_factory):
        installed_binaries()
        with Up(tmp_path_factory.mktemp("up"), *DATA, "--table-workers", "2", console=True) as up:
            up.wait_until_ready()
            yield up

    def test_each_worker_is_a_process(self, up):
        assert len(up.running("table")) == 2

    def test_nothing_listens_beyond_loopback(self, up):
        listeners = [
            connection.laddr.ip
            for process in up.descendants()
            for connection in process.net_connections()
            if connection.status == psutil.CONN_LISTEN
        ]
        assert listeners
        assert all(ip_address(host).is_loopback for host in listeners)

    def test_a_second_launcher_is_told_that_the_folder_is_in_use(self, up):
        line = refusal(run_ddz(up.folder, "up", "--port", "0", *DATA))
        assert f"in use by another `ddz up` (process {up.process.pid})" in line

    def test_a_killed_service_and_server_come_back_and_a_game_is_played(self, up):
        for program, name in [("matchmaking", "matchmaking"), ("redis-server", "redis")]:
            [victim] = up.running(program)
            victim.kill()
            up.wait_for_output(f"{name} was ended by signal 9; restarting")
        url = up.wait_until_ready()
        wait_for(lambda: answers(f"{url}/api/rooms"), "the gateway to find Redis again")
        play_a_game(url)

    def test_that_game_reaches_the_database_in_the_data_folder(self, up):
        def archived_games():
            shown = run_ddz(up.folder, "admin", "stats", "--json", *DATA).stdout
            return sum(day["games"] for day in json.loads(shown).get("days", []))

        assert wait_for(archived_games, "the archive") >= 1

    def test_staff_from_the_shell_see_every_service_in_the_console(self, up):
        console = up.wait_for_output(r"console is at (\S+)")[1]
        added = run_ddz(up.folder, "admin", "staff", "add", "Lin", "--role=admin", "--json", *DATA)
        login = {"username": "Lin", "password": json.loads(added.stdout)["password"]}
        token = {"X-DDZ-Token": request("POST", f"{console}/api/sessions", json=login)["token"]}
        wait_for(
            lambda: (
                not request("GET", f"{console}/api/overview", headers=token)["health"]["problems"]
            ),
            "all to be well",
        )
        assert request("GET", f"{console}/api/dead-letters", headers=token)["kept"] == 0

    def test_a_daily_backup_is_taken(self, up):
        assert (up.folder / up.wait_for_output("Today's backup is (.*)")[1]).stat().st_size

    def test_accounts_outlive_a_run_and_no_process_does(self, up):
        """Last, because it ends the shared run."""
        player = request("POST", f"{up.wait_until_ready()}/api/players", json={"name": "Mei"})
        assert up.end_with(signal.SIGINT) == 0
        with Up(up.folder, *DATA) as again:
            token = {"Authorization": f"Bearer {player['token']}"}
            me = request("GET", f"{again.wait_until_ready()}/api/me", headers=token)
            assert me["name"] == "Mei"
            assert again.end_with(signal.SIGTERM) == 0


def answers(url):
    try:
        return request("GET", url)
    except httpx.HTTPError:
        return None


@pytest.mark.parametrize(
    ("signal_number", "status"),
    [(signal.SIGINT, 0), (signal.SIGHUP, 0), (signal.SIGKILL, -signal.SIGKILL)],
)
@pytest.mark.long
def test_a_signal_during_start_up_leaves_no_process(tmp_path, signal_number, status):
    installed_binaries()
    with Up(tmp_path) as up:
        wait_for(lambda: up.running("beam"), "RabbitMQ to be booting")
        assert up.end_with(signal_number) == status
        assert "Traceback" not in up.output


@pytest.mark.long
def test_a_service_that_needs_the_operator_stops_the_run(tmp_path, shared_servers):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        result = run_ddz(tmp_path, "up", "--port", "0", DDZ_OPS_PORT=port, **shared_servers)
    # The services take the following ports too, and something else may be using one of those.
    assert "stop what uses it, or change DDZ_OPS_HOST or DDZ_OPS_PORT" in refusal(result)


def test_embedded_plays_a_game_in_one_process_and_writes_nothing(tmp_path):
    with Up(tmp_path, "--embedded") as up:
        play_a_game(url := up.wait_until_ready())
        assert "nothing is saved" in up.output
        assert request("GET", f"{url}/api/notice")["nothing_is_saved"]
        assert not up.descendants()
        assert up.end_with(signal.SIGINT) == 0
    assert not (tmp_path / ".ddz").exists()


@pytest.mark.long
def test_the_console_has_a_port_of_its_own_and_a_link_for_its_first_admin(tmp_path):
    with Up(tmp_path, "--embedded", "--lan", console=True) as up:
        url = up.wait_until_ready()
        console, key = up.wait_for_output(r"open (\S+)/#setup=(\w+)").groups()
        first = {"key": key, "username": "Lin", "password": "correct horse"}
        token = request("POST", f"{console}/api/first-admin", json=first)["token"]

        def problems():
            shown = request("GET", f"{console}/api/overview", headers={"X-DDZ-Token": token})
            return [problem["code"] for problem in shown["health"]["problems"]]

        wait_for(lambda: problems() == ["nothing_is_saved"], "every service's pulse")
        assert not answers(f"{url}/api/log")
        listeners = psutil.Process(up.process.pid).net_connections()
        assert {one.laddr.ip for one in listeners if console.endswith(f":{one.laddr.port}")} == {
            "127.0.0.1"
        }


@pytest.mark.parametrize(("options", "has_data"), [((), False), (("--or-embedded",), True)])
def test_without_servers_it_stops_and_says_how_to_get_them(tmp_path, options, has_data):
    if has_data:
        (tmp_path / ".ddz/redis").mkdir(parents=True)
    result = run_ddz(tmp_path, "up", "--port", "0", *options, DDZ_SERVERS_PATH=str(tmp_path))
    assert "brew install redis rabbitmq" in refusal(result)


def test_make_run_falls_back_to_embedded_in_a_clone_with_no_data(tmp_path):
    with Up(tmp_path, "--or-embedded", DDZ_SERVERS_PATH=str(tmp_path)) as up:
        up.wait_until_ready()
        assert "nothing is saved" in up.output
        assert "brew install redis rabbitmq" in up.output


def test_one_named_server_never_falls_back_to_embedded(tmp_path, servers):
    settings = {"DDZ_SERVERS_PATH": str(tmp_path), "DDZ_REDIS_URL": servers.redis_url}
    result = run_ddz(tmp_path, "up", "--port", "0", "--or-embedded", **settings)
    assert "DDZ_AMQP_URL is not set" in refusal(result)


@pytest.mark.parametrize("options", [(), ("--embedded",)])
@pytest.mark.long
def test_a_taken_port_is_explained(tmp_path, options):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        result = run_ddz(tmp_path, "up", "--port", port, *options)
    assert f"Port {port} is taken" in refusal(result)


@pytest.mark.parametrize(
    ("command", "setting", "value"),
    [
        (["up"], "DDZ_PLAY_SECONDS", "soon"),
        (["up"], "DDZ_ROOMS_FILE", "missing.toml"),
        (["serve", "table"], "DDZ_BOT_LEVEL", "genius"),
    ],
)
def test_a_bad_setting_is_named_before_anything_starts(tmp_path, command, setting, value):
    assert value in refusal(run_ddz(tmp_path, *command, **{setting: value}))
    assert not (tmp_path / ".ddz").exists()


def test_an_unknown_service_is_refused_with_the_choices(tmp_path):
    result = run_ddz(tmp_path, "serve", "dealer")
    assert result.returncode == 2
    assert "matchmaking" in result.stderr


@pytest.mark.long
def test_lan_prints_the_address_for_phones(tmp_path):
    with Up(tmp_path, "--embedded", "--lan", PYTHONUTF8="1") as up:
        url = up.wait_until_ready()
        assert url.startswith("http://127.0.0.1:")
        assert request("GET", f"{url}/api/rooms")
        address = lan_address()
        expected = [url.replace("127.0.0.1", address), "█"] if address else ["on no network"]
        assert all(text in up.output for text in expected)
