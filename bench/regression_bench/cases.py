"""The cases, as data/README.md describes them."""

import re
import tomllib
from dataclasses import dataclass, field
from pathlib import Path

from benchlib import BenchError

SETS = ("given", "new", "held-out")
DIRECTIONS = ("regression", "fix")
_DATA = Path(__file__).with_name("data")
_LEAST_RATIO = 2


@dataclass(frozen=True)
class Case:
    name: str
    set_name: str
    artifact: str
    before: str
    after: str
    tree: str
    package: str
    files: list[str]
    reference: str
    method: str
    kind: str
    input: str
    true_ratio: float
    harmless: bool = False
    compiled: list[str] = field(default_factory=list)
    tests_version: str = ""
    tests: list[str] = field(default_factory=list)
    libraries: list[str] = field(default_factory=list)
    encoding: str = "UTF-8"

    @property
    def driver(self) -> Path:
        name = "".join(word.capitalize() for word in self.name.split("-"))
        return _DATA / self.set_name / f"{name}.java"

    @property
    def must_be_caught(self) -> bool:
        return not self.harmless and self.true_ratio >= _LEAST_RATIO

    def is_guilty(self, reported: str) -> bool:
        """`reported` is a method's name in report.json. One of a nested class counts for its outer class."""
        return re.sub(r"\$[\w$]+(?=\.)", "", reported).endswith(f".{self.method}")


@dataclass(frozen=True)
class Change:
    """A case in one direction."""

    case: Case
    direction: str

    @property
    def versions(self) -> tuple[str, str]:
        """Of base and head."""
        if self.direction == "fix":
            return self.case.before, self.case.after
        return self.case.after, self.case.before

    def folder(self, out: Path) -> Path:
        return out / self.direction / self.case.name


def load(set_name: str | None, names: list[str]) -> list[Case]:
    """Those of one set or of all, and of these the named ones or all."""
    cases = [
        Case(name=name, set_name=each, **fields)
        for each in ([set_name] if set_name else SETS)
        for name, fields in tomllib.loads((_DATA / f"{each}.toml").read_text(encoding="utf-8")).items()
    ]
    known = [case.name for case in cases]
    if unknown := [name for name in names if name not in known]:
        raise BenchError(f"There is no case {', '.join(unknown)}. Choose from {', '.join(known)}.")
    return [case for case in cases if not names or case.name in names]


def changes(cases: list[Case], direction: str) -> list[Change]:
    """A harmless case has no regression to undo."""
    return [
        Change(case, each)
        for each in DIRECTIONS
        for case in cases
        if direction in (each, "both") and (each == "fix" or not case.harmless)
    ]
