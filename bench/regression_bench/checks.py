"""Runs `check` on a change, unless the same binary has judged it in that folder before."""

import dataclasses
import hashlib
import json
import shutil
from dataclasses import dataclass
from pathlib import Path

from benchlib import BenchError, process

from regression_bench import repository
from regression_bench.cases import Change

_TIMEOUT_SECONDS = 1800
_EXIT_CODES_OF_VERDICTS = (0, 1)


@dataclass(frozen=True)
class Result:
    binary: str  # its SHA-256
    verdict: str
    judged: bool
    methods: list[str]
    cpu_seconds: float
    error: str


class Checker:
    def __init__(self, joulegate: Path, out: Path) -> None:
        if not joulegate.is_file():
            raise BenchError(f"{joulegate} is missing. Run ./dev build, or pass --joulegate.")
        self._joulegate, self._out = joulegate, out
        self._binary = hashlib.sha256(joulegate.read_bytes()).hexdigest()

    def result(self, change: Change) -> Result:
        folder = change.folder(self._out)
        stored = folder / "result.json"
        if stored.exists():
            result = Result(**json.loads(stored.read_text()))
            if result.binary == self._binary and not result.error:
                return result
            stored.unlink()
        repository.make(change, folder / "repository")
        result = self._check(folder)
        partial = stored.with_suffix(".partial")
        partial.write_text(json.dumps(dataclasses.asdict(result), indent=2))
        partial.replace(stored)
        return result

    def _check(self, folder: Path) -> Result:
        """With an empty state folder, so that every check pays for its base."""
        state, reports, log = folder / "state", folder / "report", folder / "check.log"
        for stale in (state, reports):
            shutil.rmtree(stale, ignore_errors=True)
        command: list[str | Path] = [self._joulegate, "check", "--base", "main", "--no-comment"]
        command += ["--state-dir", state, "--report-dir", reports]
        usage = process.watch(command, folder / "repository", log, _TIMEOUT_SECONDS)
        shutil.rmtree(state, ignore_errors=True)
        if usage.exit_code not in _EXIT_CODES_OF_VERDICTS or not (reports / "report.json").exists():
            return Result(self._binary, "error", False, [], usage.cpu_seconds, process.failure(usage, log))
        report = json.loads((reports / "report.json").read_text())
        energy = report.get("energy", {})
        methods = [method["name"] for method in energy.get("methods", [])]
        return Result(
            self._binary, report["verdict"], energy.get("judged", True), methods, usage.cpu_seconds, ""
        )
