"""A real Gitea on a loopback port."""

import json
import os
import pwd
import shutil
import socket
import subprocess
import tempfile
import time
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from example import run

CONFIG = """
RUN_USER = {user}
I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = true
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = {port}
ROOT_URL = http://127.0.0.1:{port}/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
[security]
INSTALL_LOCK = true
[cron.update_checker]
ENABLED = false
"""


@dataclass
class Gitea:
    folder: Path
    url: str

    def command(self, *arguments: str) -> list[str]:
        program = shutil.which("gitea") or "gitea"
        return [
            program,
            "--work-path",
            str(self.folder),
            "--config",
            str(self.folder / "app.ini"),
            *arguments,
        ]

    def add_user(self, name: str) -> str:
        """Returns a token."""
        create = f"admin user create --username {name} --email {name}@example.org --random-password"
        run(self.folder, *self.command(*create.split(), "--must-change-password=false"))
        mint = f"admin user generate-access-token --username {name} --scopes all --raw"
        return run(self.folder, *self.command(*mint.split())).split()[-1]

    def call(self, token: str, path: str, body: object = None, method: str | None = None) -> Any:
        request = urllib.request.Request(
            f"{self.url}/api/v1/{path}",
            None if body is None else json.dumps(body).encode(),
            {"Authorization": f"token {token}", "Content-Type": "application/json"},
            method=method,
        )
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=60) as reply:
            return json.loads(reply.read() or "null")


def _wait_for(port: int, server: subprocess.Popen[bytes]) -> None:
    for _ in range(600):
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        if server.poll() is not None:
            break
        time.sleep(0.2)
    raise AssertionError("Gitea did not start")


@contextmanager
def running() -> Iterator[Gitea]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:
        gitea = Gitea(Path(folder), f"http://127.0.0.1:{port}")
        (gitea.folder / "app.ini").write_text(
            CONFIG.format(user=pwd.getpwuid(os.getuid()).pw_name, port=port)
        )
        run(gitea.folder, *gitea.command("migrate"))
        with subprocess.Popen(gitea.command("web"), stdout=subprocess.DEVNULL) as server:
            try:
                _wait_for(port, server)
                yield gitea
            finally:
                server.terminate()
