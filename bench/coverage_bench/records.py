"""What each step leaves in the folder of one trial: one class, one seed."""

import dataclasses
import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from coverage_bench.subjects import Subject


@dataclass(frozen=True)
class Generation:
    tool: str
    build: str  # a hash of the binary, or the peer's version
    budget: str
    without: str
    status: str
    reason: str
    cpu_seconds: float
    wall_seconds: float
    peak_megabytes: float
    tests: int = 0
    evaluations: int = 0
    search_cpu_seconds: float = 0.0


@dataclass(frozen=True)
class Coverage:
    cpu_seconds: float
    branches: int = 0
    branches_covered: int = 0
    lines: int = 0
    lines_covered: int = 0
    tests_run: int = 0
    tests_expecting_null_pointer: int = 0
    failures: list[str] = field(default_factory=list)
    compile_error: str = ""
    error: str = ""  # why the suite could not be judged


@dataclass(frozen=True)
class Mutation:
    cpu_seconds: float
    limit: int
    timeout_ms: int
    mutants: int = 0
    detected: int = 0
    aborted: int = 0  # part of `detected`: no test failed, but time or memory ran out, or the JVM died
    error: str = ""


Record = TypeVar("Record", Generation, Coverage, Mutation)


@dataclass(frozen=True)
class Trial:
    subject: Subject
    seed: int
    results: Path  # the output folder of the whole run

    def __str__(self) -> str:
        return f"{self.subject.id} seed {self.seed}"

    @property
    def folder(self) -> Path:
        return self.results / self.subject.id / f"seed-{self.seed}"

    @property
    def tests(self) -> Path:
        return self.folder / "tests"

    @property
    def class_path_file(self) -> Path:
        """For repeating a generation by hand."""
        return self.folder / "class-path.txt"

    @property
    def judged(self) -> Path:
        """The only folder that judged tests can write to."""
        return self.folder / "judged"

    def load(self, kind: type[Record]) -> Record | None:
        file = self._file(kind)
        return kind(**json.loads(file.read_text())) if file.exists() else None

    def save(self, record: Record) -> None:
        write_atomically(self._file(type(record)), json.dumps(dataclasses.asdict(record), indent=1) + "\n")

    def forget(self, kind: type[Record]) -> None:
        self._file(kind).unlink(missing_ok=True)

    def _file(self, kind: type) -> Path:
        return self.folder / f"{kind.__name__.lower()}.json"


def trials_in(results: Path, subjects: list[Subject]) -> list[Trial]:
    """The trials that have been generated."""
    found = []
    for subject in subjects:
        records = (results / subject.id).glob("seed-*/generation.json")
        seeds = sorted(int(record.parent.name.removeprefix("seed-")) for record in records)
        found += [Trial(subject, seed, results) for seed in seeds]
    return found


def write_atomically(file: Path, text: str) -> None:
    draft = file.with_name(file.name + ".part")
    draft.write_text(text)
    draft.replace(file)
