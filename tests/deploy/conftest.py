import os
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def _tools_on_the_path(monkeypatch):
    monkeypatch.setenv("PATH", f"{ROOT / '.deploy-tools/bin'}{os.pathsep}{os.environ['PATH']}")
