"""The two things about our packages that pyproject.toml cannot say."""

import subprocess
from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# Installed, the script is a folder of the same name, so its phrases are its own.
WHEEL_OF_FORTUNE = {
    "lab07_wheel.py": "lab07_wheel/__init__.py",
    "phrases.txt": "lab07_wheel/phrases.txt",
    ".ci/wheel_main.py": "lab07_wheel/__main__.py",
}


class Hook(BuildHookInterface):
    """What hatchling runs before each build."""

    def initialize(self, version, build_data):
        """Choose the files. An editable install copies none: it uses the clone."""
        if self.target_name == "wheel" and version != "editable":
            build_data["force_include"].update(WHEEL_OF_FORTUNE)
        if self.target_name == "sdist" and Path(self.root, ".git").exists():
            command = ["git", "ls-files", "-z"]
            tracked = subprocess.check_output(command, cwd=self.root, text=True)
            self.build_config.target_config["only-include"] = tracked.split("\0")[:-1]
