"""A git history made from two releases of Apache Commons CLI, and the programs to run in it."""

import json
import os
import shutil
import subprocess
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from benchlib import BenchError, maven

ROOT = Path(__file__).resolve().parents[2]
_ARTIFACT = "commons-cli:commons-cli"


def run(
    folder: Path, *command: str | Path, variables: Mapping[str, str] | None = None, worst_exit: int = 0
) -> str:
    """Without the settings of a surrounding CI job or git, which are meant for another repository."""
    foreign = ("CI_", "FORGEJO_", "GIT_", "GITEA_", "GITHUB_", "GITLAB_")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(foreign)}
    environment = {**inherited, "GIT_CONFIG_GLOBAL": os.devnull, **(variables or {})}
    try:
        result = subprocess.run(
            command, cwd=folder, env=environment, capture_output=True, text=True, check=False
        )
    except FileNotFoundError:
        raise BenchError(f"{command[0]} is missing. Run ./dev build.") from None
    if not 0 <= result.returncode <= worst_exit:
        output = (result.stdout + result.stderr)[-3000:]
        raise BenchError(f"{command[0]} ended with exit code {result.returncode}:\n{output}")
    return result.stdout


def commit(repository: Path, subject: str) -> None:
    run(repository, "git", "add", "--all")
    run(
        repository,
        "git",
        "-c",
        "user.name=bench",
        "-c",
        "user.email=bench@example.com",
        "commit",
        "-qm",
        subject,
    )


def start(repository: Path, release: str) -> None:
    """Commits a release on "main", and leaves the branch "change" checked out."""
    repository.mkdir()
    run(repository, "git", "init", "--quiet", "--initial-branch=main")
    (repository / ".gitignore").write_text("target/\n")
    commit_release(repository, release)
    run(repository, "git", "switch", "--quiet", "--create", "change")


def commit_release(repository: Path, release: str) -> None:
    """Its published sources, tests and pom.xml, all unedited."""
    shutil.rmtree(repository / "src", ignore_errors=True)
    for classifier, folder in (("sources", "src/main"), ("test-sources", "src/test")):
        with zipfile.ZipFile(maven.jar(f"{_ARTIFACT}:{release}:{classifier}")) as jar:
            for name in jar.namelist():
                if name.endswith("/pom.xml"):
                    (repository / "pom.xml").write_bytes(jar.read(name))
                elif not name.startswith("META-INF/") and not name.endswith("/"):
                    jar.extract(
                        name, repository / folder / ("java" if name.endswith(".java") else "resources")
                    )
    commit(repository, f"Commons CLI {release}")


def read_report(repository: Path) -> Any:
    return json.loads((repository / ".joulegate/report/report.json").read_text())
