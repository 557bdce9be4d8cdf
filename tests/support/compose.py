"""The commands of docker-compose.yml, run without containers."""

import os
import re
import shutil
import subprocess
import sysconfig
from pathlib import Path

import yaml

from tests.support.processes import Background
from tests.support.system import require_program

ROOT = Path(__file__).parents[2]
PLUGIN_FOLDERS = ("/usr/libexec/docker/cli-plugins", Path.home() / ".docker" / "cli-plugins")


def validated_services(folder):
    """The services as Compose itself reads them, with no `.env` file. This needs no Docker engine."""
    shutil.copy(ROOT / "docker-compose.yml", folder)
    program = require_program("docker-compose", folders=PLUGIN_FOLDERS)
    result = subprocess.run([program, "config"], cwd=folder, capture_output=True, text=True, timeout=60)
    assert result.returncode == 0, result.stderr
    return yaml.safe_load(result.stdout)["services"]


class NativeStack:
    """Runs each service's command with its variables. `places` maps container paths and addresses to ours."""

    def __init__(self, services, places):
        self.services = services
        self.places = places

    def run(self, name):
        return self._run(name, self.services[name]["command"])

    def start(self, name):
        return Background(self._local_command(self.services[name]["command"]), self._environment(name))

    def is_healthy(self, name):
        _cmd, *command = self.services[name]["healthcheck"]["test"]
        return self._run(name, command).returncode == 0

    def _run(self, name, command):
        return subprocess.run(
            self._local_command(command),
            env=self._environment(name),
            capture_output=True,
            text=True,
            timeout=120,
        )

    def _local_command(self, command):
        return [self._local(word).replace("$$", "$") for word in command]

    def _environment(self, name):
        in_image = dict(re.findall(r"^ENV (LEXDB_\w+)=(.*)", (ROOT / "Dockerfile").read_text(), re.MULTILINE))
        variables = in_image | self.services[name].get("environment", {})
        path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
        return os.environ | {key: self._local(value) for key, value in variables.items()} | {"PATH": path}

    def _local(self, text):
        return re.sub("|".join(map(re.escape, self.places)), lambda match: str(self.places[match[0]]), text)
