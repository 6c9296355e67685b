"""The classes that are benchmarked, and ways to pick among them."""

import csv
import hashlib
import zipfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from benchlib import BenchError, maven

from coverage_bench import applications

DATA = Path(__file__).with_name("data")
HALVES = ("tuning", "unseen")
SETS = ("sbst2018", "ablation", "held-out", "applications", *(f"applications-{half}" for half in HALVES))
DRAW_SEED = 1
_ABLATION_SIZE = 12


@dataclass(frozen=True)
class Subject:
    id: str
    name: str
    artifact: str
    published: dict[str, float] = field(default_factory=dict, compare=False)  # percent, by column
    half: str = ""  # one of HALVES for a class of an application

    @property
    def path(self) -> str:
        return self.name.replace(".", "/")

    def class_path(self) -> list[Path]:
        application = applications.with_artifact(self.artifact)
        return application.class_path() if application else maven.class_path(self.artifact)

    def jar(self) -> Path:
        """The jar that holds the class: the artifact's, or that of another module of its library."""
        for jar in self.class_path():
            if zipfile.Path(jar, f"{self.path}.class").exists():
                return jar
        raise BenchError(f"{self.name} is not in {self.artifact}. Correct the list in {DATA}.")

    def sources_jar(self) -> Path:
        group, _, version = self.artifact.split(":")
        module = self.jar().name.removesuffix(f"-{version}.jar")
        return maven.jar(f"{group}:{module}:{version}:sources")


TOKEN_QUEUE = Subject("TOKENQUEUE", "org.jsoup.parser.TokenQueue", "org.jsoup:jsoup:1.15.3")


def load(set_name: str) -> list[Subject]:
    if set_name == "ablation":
        contest = load("sbst2018")
        drawn = draw((subject.id for subject in contest), _ABLATION_SIZE)
        return [subject for subject in contest if subject.id in drawn]
    if set_name.startswith("applications-"):
        half = set_name.removeprefix("applications-")
        return [subject for subject in load("applications") if subject.half == half]
    with (DATA / f"{set_name.replace('-', '_')}.csv").open(newline="") as file:
        return [_subject(row) for row in csv.DictReader(file)]


def select(subjects: Sequence[Subject], patterns: Sequence[str]) -> list[Subject]:
    """A pattern is an id, or else the start of ids: OKIO-1 is one class, OKIO is ten. None selects all."""
    chosen: set[Subject] = set()
    for pattern in patterns:
        exact = [subject for subject in subjects if subject.id == pattern.upper()]
        matches = exact or [subject for subject in subjects if subject.id.startswith(pattern.upper())]
        if not matches:
            known = ", ".join(subject.id for subject in subjects)
            raise BenchError(f"No class has an id that starts with '{pattern}'. The ids are {known}.")
        chosen.update(matches)
    return [subject for subject in subjects if subject in chosen or not patterns]


def draw(names: Iterable[str], count: int) -> list[str]:
    """Ranks by a seeded hash, so that the draw is the same in every version of Python."""
    return sorted(names, key=lambda name: hashlib.sha256(f"{DRAW_SEED}:{name}".encode()).digest())[:count]


def _subject(row: dict[str, str]) -> Subject:
    identity = row.pop("id"), row.pop("class"), row.pop("artifact")
    half = row.pop("half", "")
    return Subject(*identity, {column: float(value) for column, value in row.items()}, half)
