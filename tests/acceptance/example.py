"""The example's pull request in repositories of its own, and a way to run programs there."""

import json
import os
import shutil
import subprocess
import tempfile
import unittest
from collections.abc import Mapping
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
PACKAGES = ROOT / "build/packages"
JOULEGATE = ROOT / "build/joulegate"
SHIPPING = "src/main/java/com/example/shop/Shipping.java"
CART = "src/main/java/com/example/shop/Cart.java"


def run(
    folder: Path, *command: str | Path, variables: Mapping[str, str] | None = None, exit_code: int = 0
) -> str:
    """It sees nothing of a CI job that runs these tests, so it cannot post on that job's behalf."""
    foreign = (
        "ACTIONS_",
        "CI_",
        "FORGEJO_",
        "GH_",
        "GIT_",
        "GITEA_",
        "GITHUB_",
        "GITLAB_",
        "JOULEGATE_",
        "RUNNER_",
    )
    environment = {name: value for name, value in os.environ.items() if not name.startswith(foreign)}
    environment |= {"GIT_CONFIG_GLOBAL": os.devnull, "no_proxy": "127.0.0.1," + os.getenv("no_proxy", "")}
    result = subprocess.run(
        command,
        cwd=folder,
        env=environment | dict(variables or {}),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=3000,
        check=False,
    )
    if result.returncode != exit_code:
        raise AssertionError(f"{command[0]} exited with {result.returncode}:\n{result.stdout[-8000:]}")
    return result.stdout


def git(folder: Path, *arguments: str | Path) -> str:
    return run(folder, "git", "-c", "user.name=Test", "-c", "user.email=test@example.org", *arguments).strip()


def commit(folder: Path) -> str:
    git(folder, "add", "--all")
    git(folder, "commit", "--quiet", "--message", "Change")
    return git(folder, "rev-parse", "HEAD")


def package(pattern: str) -> Path:
    (found,) = PACKAGES.glob(pattern)
    return found


def read_report(folder: Path) -> Any:
    return json.loads((folder / "report.json").read_text())


class ExampleTest(unittest.TestCase):
    """`self.origin` has the shop on "main", and is on the branch "topic"."""

    def setUp(self) -> None:
        self.scratch = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.origin = self.scratch / "origin"
        shutil.copytree(ROOT / "examples/shop", self.origin)
        git(self.origin, "init", "--quiet", "--initial-branch=main")
        self.base = commit(self.origin)
        git(self.origin, "switch", "--quiet", "--create", "topic")

    def write(self, files: dict[str, str]) -> None:
        for name, text in files.items():
            (self.origin / name).parent.mkdir(parents=True, exist_ok=True)
            (self.origin / name).write_text(text)

    def edit(self, name: str, old: str, new: str) -> None:
        text = (self.origin / name).read_text()
        self.assertIn(old, text)
        self.write({name: text.replace(old, new)})

    def propose(self, only: str = "*") -> str:
        """Commits the example's change, or its part for one file."""
        git(self.origin, "apply", f"--include={only}", ROOT / "examples/pull-request.patch")
        return commit(self.origin)

    def shallow_clone(self, branch: str, url: str = "") -> Path:
        clone = Path(tempfile.mkdtemp(dir=self.scratch))
        git(clone, "clone", "--quiet", "--depth=1", "--branch", branch, url or self.origin.as_uri(), ".")
        return clone

    def assert_caught_the_cart(self, report_folder: Path) -> None:
        report = read_report(report_folder)
        self.assertEqual(report["verdict"], "fail", report["reasons"])
        self.assertEqual(report["commits"]["base"], self.base)
        self.assertEqual(report["energy"]["change"]["outcome"], "over")
        self.assertIn("ShippingGeneratedTest.java", (report_folder / "tests.patch").read_text())
