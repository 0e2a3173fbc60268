"""Builds the page for a wheel or a source distribution, which take it as an artifact."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# Hatch loads this file by its path, so its neighbour cannot be imported by name.
_page = runpy.run_path(str(Path(__file__).with_name("page_build.py")))


class PageHook(BuildHookInterface):
    def dependencies(self) -> list[str]:
        return [] if _page["is_built"]() or _page["has_node"]() else [_page["NODE_WHEEL"]]

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        _page["build"]()
