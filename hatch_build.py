"""Builds the pages into the wheel, so that whoever installs the wheel needs no Node."""

import shutil
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class PagesHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":  # `make install` builds them
            return
        web, npm = Path(self.root) / "web", shutil.which("npm")
        if not npm:
            self.app.display_warning("Node was not found, so this build has no pages for `nuqta serve`.")
            return
        if not (web / "node_modules").is_dir():
            subprocess.run([npm, "ci", "--ignore-scripts", "--loglevel=error"], cwd=web, check=True)
        subprocess.run([npm, "run", "--silent", "build"], cwd=web, check=True)
