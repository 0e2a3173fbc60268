import pytest

from tests.gateway.conftest import lobby, open_lobby  # noqa: F401


@pytest.fixture
async def archiving_lobby(open_lobby, tmp_path):  # noqa: F811
    return await open_lobby(database_url=f"sqlite:///{tmp_path}/history.db")
