from tests.backup.conftest import new_club, no_wait_for_quiet  # noqa: F401
from tests.console.conftest import admin, cheap_hashes, console, open_console  # noqa: F401
from tests.gateway.conftest import lobby, open_lobby  # noqa: F401
