import pytest

from ddz_cli.lan import lan_address, likeliest_address
from tests.cli.running import Up, request


@pytest.mark.parametrize(
    ("interfaces", "expected"),
    [
        ({"lo": "127.0.0.1", "en1": "169.254.3.4"}, None),
        ({"docker0": "172.17.0.1", "wlan0": "172.20.10.2"}, "172.20.10.2"),
        ({"virbr0": "192.168.122.1", "eth0": "10.0.0.5"}, "10.0.0.5"),
        ({"en5": "10.8.0.2", "en0": "192.168.1.7"}, "192.168.1.7"),
        ({"tun0": "10.8.0.2"}, "10.8.0.2"),
    ],
)
def test_the_address_is_the_one_that_a_phone_reaches(interfaces, expected):
    assert likeliest_address(interfaces.items()) == expected


def test_lan_prints_the_address_for_phones(tmp_path):
    with Up(tmp_path, "--embedded", "--lan", PYTHONUTF8="1") as up:
        url = up.wait_until_ready()
        assert url.startswith("http://127.0.0.1:")
        assert request("GET", f"{url}/api/rooms")
        address = lan_address()
        expected = [url.replace("127.0.0.1", address), "█"] if address else ["on no network"]
        assert all(text in up.output for text in expected)
