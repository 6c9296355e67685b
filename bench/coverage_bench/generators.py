"""The tools that write suites: joulegate, and EvoSuite as the peer."""

import csv
import hashlib
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

from benchlib import BenchError, maven, process

from coverage_bench import tools
from coverage_bench.records import Generation, Trial

PEER = "evosuite"
_PEER_VERSION = "1.0.6"


@dataclass(frozen=True)
class Setup:
    """What must be equal for two generations to belong to one result."""

    tool: str
    build: str
    budget: str
    without: str = ""

    @staticmethod
    def of(generation: Generation) -> "Setup":
        return Setup(generation.tool, generation.build, generation.budget, generation.without)

    def __str__(self) -> str:
        without = f", without {self.without}" if self.without else ""
        return f"{self.tool} {self.build}, budget {self.budget}{without}"

    def record(self, usage: process.Usage, **outcome: Any) -> Generation:
        return Generation(
            **vars(self),
            cpu_seconds=usage.cpu_seconds,
            wall_seconds=usage.wall_seconds,
            peak_megabytes=usage.peak_megabytes,
            **outcome,
        )


class Generator(Protocol):
    @property
    def setup(self) -> Setup: ...

    def generate(self, trial: Trial) -> Generation: ...


def budget_seconds(budget: str) -> float | None:
    match = re.fullmatch(r"(\d+(?:\.\d+)?)s", budget)
    return float(match[1]) if match else None


def _wall_limit(budget: str) -> float:
    """Generous, since the budget is CPU time and the machine may be busy."""
    return 120 + 10 * (budget_seconds(budget) or 600)


def snapshot(binary: Path, results: Path) -> Path:
    """A copy that a rebuild cannot disturb, in a folder named by its hash."""
    if not binary.is_file():
        raise BenchError(f"{binary} does not exist. Run ./dev build, or name a binary with --binary.")
    content = binary.read_bytes()
    copy = results / "bin" / hashlib.sha256(content).hexdigest()[:10] / "joulegate"
    if not copy.exists():
        copy.parent.mkdir(parents=True, exist_ok=True)
        draft = copy.with_suffix(".part")
        draft.write_bytes(content)
        draft.chmod(0o755)
        draft.replace(copy)
    return copy


def class_outcome(report: dict[str, Any], name: str) -> dict[str, Any] | None:
    """The fields of a Generation that report.json holds for a class."""
    for entry in report.get("classes", []):
        if entry["name"] == name:
            wanted = ("status", "reason", "tests", "evaluations", "search_cpu_seconds")
            return {"reason": "", **{key: entry[key] for key in wanted if key in entry}}
    return None


@dataclass(frozen=True)
class Joulegate:
    binary: Path  # from snapshot()
    java_home: Path
    budget: str
    without: str = ""
    options: tuple[str, ...] = ()

    @property
    def setup(self) -> Setup:
        return Setup("joulegate", self.binary.parent.name, self.budget, self.without)

    def generate(self, trial: Trial) -> Generation:
        name = trial.subject.name
        usage, report = self.call(trial.subject.class_path(), [name], trial.seed, trial.folder)
        outcome = class_outcome(report, name)
        if outcome is None:
            reason = " ".join(report.get("reasons", [])) or process.failure(
                usage, trial.folder / "generate.log"
            )
            outcome = {"status": "failed", "reason": reason}
        return self.setup.record(usage, **outcome)

    def call(
        self, class_path: Sequence[Path], names: Sequence[str], seed: int, folder: Path
    ) -> tuple[process.Usage, dict[str, Any]]:
        """One `joulegate generate`. The report is empty if none was written."""
        command: list[str | Path] = [self.binary, "generate", "--class-path", maven.joined(class_path)]
        command += [word for name in names for word in ("--class", name)]
        command += ["--out", folder / "tests", "--junit", "4", "--budget", self.budget, "--seed", str(seed)]
        command += ["--report-dir", folder / "report", "--java-home", self.java_home, *self.options]
        if self.without:
            command += ["--without", self.without]
        log = folder / "generate.log"
        usage = process.run(command, folder, log, _wall_limit(self.budget))
        if usage.exit_code == 2:
            raise BenchError(f"joulegate refused the call:\n{log.read_text(errors='replace').strip()}")
        report = folder / "report/report.json"
        return usage, json.loads(report.read_text()) if report.exists() else {}


def peer_jar() -> Path:
    return maven.jar(f"org.evosuite:evosuite-master:{_PEER_VERSION}")


class EvoSuite:
    """Its budget is the wall time of its search alone.

    Its run-time library does not work on the judging JDK, so it writes plain JUnit tests, without mocks.
    """

    def __init__(self, java_home: Path, budget: str) -> None:
        tools.require_release(java_home, 8, "--peer-java-home")
        seconds = budget_seconds(budget)
        if not seconds or not seconds.is_integer():
            raise BenchError(f"EvoSuite takes whole seconds, such as --budget 10s, not '{budget}'.")
        self.setup = Setup(PEER, _PEER_VERSION, budget)
        self._java = java_home.resolve() / "bin/java"
        self._jar = peer_jar()
        self._seconds = int(seconds)

    def generate(self, trial: Trial) -> Generation:
        properties = {
            "search_budget": self._seconds,
            "no_runtime_dependency": "true",
            "test_dir": trial.tests,
            "junit_suffix": "GeneratedTest",
            "report_dir": trial.folder / "report",
            "output_variables": "Size,Tests_Executed",
            "show_progress": "false",
        }
        command: list[str | Path] = [self._java, "-Djava.io.tmpdir=.", "-jar", self._jar]
        command += ["-class", trial.subject.name, "-seed", str(trial.seed)]
        command += ["-projectCP", maven.joined(trial.subject.class_path())]
        command += [f"-D{name}={value}" for name, value in properties.items()]
        log = trial.folder / "generate.log"
        usage = process.run(command, trial.folder, log, 600 + _wall_limit(self.setup.budget))
        statistics = trial.folder / "report/statistics.csv"
        if not statistics.exists() or not any(trial.tests.rglob("*.java")):
            return self.setup.record(usage, status="failed", reason=process.failure(usage, log))
        row = next(csv.DictReader(statistics.read_text().splitlines()))
        counts = {"tests": int(row["Size"]), "evaluations": int(row["Tests_Executed"])}
        return self.setup.record(usage, status="generated", reason="", **counts)
