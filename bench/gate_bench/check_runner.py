"""Runs `check` on a change, as often as asked."""

import json
import os
import shlex
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from benchlib import BenchError, history

from gate_bench.changes import Change

_BUDGET = "12J"  # for the generated calls; the suites are not what is measured here


@dataclass(frozen=True)
class Run:
    change: Change
    report: Any

    @property
    def fails(self) -> bool:
        return bool(self.report["verdict"] == "fail")

    @property
    def comparison(self) -> Any:
        return self.report["energy"].get("change", {"outcome": "inconclusive", "ratio": 1, "pairs": 0})

    @property
    def names_the_method(self) -> bool:
        first = [method["name"] for method in self.report["energy"].get("methods", [])[:3]]
        return f"depot.{self.change.method}" in first


class CheckRunner:
    """A run whose report is in `folder` is not made again."""

    def __init__(self, joulegate: Path, folder: Path, jobs: int) -> None:
        self._joulegate, self._folder, self._jobs = joulegate, folder, jobs
        self._runs = folder / joulegate.parent.name  # the hash of the binary
        maven = shutil.which("mvn")
        if not maven:
            raise BenchError("mvn is missing. Run ./dev build.")
        for name in ("shim", "builds"):
            (folder / name).mkdir(parents=True, exist_ok=True)
        words = [
            sys.executable,
            str(Path(__file__).with_name("cached_maven.py")),
            str(folder / "builds"),
            maven,
        ]
        (folder / "shim/mvn").write_text(f'#!/bin/sh\nexec {shlex.join(words)} "$@"\n')
        (folder / "shim/mvn").chmod(0o755)

    def check(
        self, change: Change, seeds: range, dose: int = 0, limits: dict[str, str] | None = None
    ) -> list[Run]:
        """`limits` are variables."""
        repository = self._repository(change, dose)
        with ThreadPoolExecutor(self._jobs) as pool:
            return list(
                pool.map(lambda seed: Run(change, self._check(repository, seed, limits or {})), seeds)
            )

    def _repository(self, change: Change, dose: int) -> Path:
        repository = self._runs / f"{change.name} {dose}".replace(",", "").replace(" ", "-") / "repository"
        shutil.rmtree(repository, ignore_errors=True)
        if change.release:
            repository.parent.mkdir(parents=True, exist_ok=True)
            history.start(repository, change.release)
        else:
            shutil.copytree(Path(__file__).with_name("project"), repository)
            history.run(repository, "git", "init", "--quiet", "--initial-branch=main")
            history.commit(repository, "Start")
        change.apply(repository, dose)
        return repository

    def _check(self, repository: Path, seed: int, limits: dict[str, str]) -> Any:
        report = repository.parent / f"seed-{seed}/report.json"
        steps = repository.parent / f"seed-{seed}.log"
        if not report.exists() or json.loads(report.read_text())["verdict"] == "error":
            command: list[str | Path] = [self._joulegate, "check", "--base", "main", "--budget", _BUDGET]
            command += [
                "--seed",
                str(seed),
                "--report-dir",
                report.parent,
                "--state-dir",
                self._folder / "state",
            ]
            path = f"{self._folder / 'shim'}{os.pathsep}{os.environ['PATH']}"
            history.run(
                repository,
                "sh",
                "-c",
                'exec "$@" 2>"$0"',
                steps,
                *command,
                variables={"PATH": path, **limits},
                worst_exit=1,
            )
        return json.loads(report.read_text())
