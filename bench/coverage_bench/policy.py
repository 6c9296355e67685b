"""The budget policies against each other, on many classes in one call."""

import dataclasses
import json
import shutil
import zipfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from statistics import mean

from benchlib import BenchError, maven, noise, process

from coverage_bench import held_out, judge, reports, subjects, tables
from coverage_bench.generators import Joulegate
from coverage_bench.records import write_atomically
from coverage_bench.tools import Tools

_SIZES = (range(4, 20), range(20, 100), range(100, 10_000))  # in branches; a third of the mixed set each
_LARGEST_MIX = 90
_HEADER = ["Policy", "Budget", "Spent", "Of the cap", "Suites", "Failing tests", "All branches", "Mean class"]


@dataclass(frozen=True)
class Outcome:
    joules: float  # from the CPU time of the whole process tree
    suites: int
    failures: int
    all_branches: float
    mean_class: float


class Libraries:
    def __init__(self, tools: Tools) -> None:
        self.class_path = maven.class_path(*(artifact for _, artifact, _ in held_out.LIBRARIES))
        self.jars = [maven.class_path(artifact)[0] for _, artifact, _ in held_out.LIBRARIES]
        self.branches: Counter[str] = Counter()  # of each top-level class, with those nested in it
        for jar in self.jars:
            for name, count in held_out.branch_counts(jar, tools).items():
                self.branches[_top_level(name)] += count

    def draw(self, count: int, number: int) -> list[str]:
        """Draws with different numbers share no class. Large ones take classes of any size."""
        sizes = _SIZES if count <= _LARGEST_MIX else (range(1, 10_000),)
        each = count // len(sizes)
        pools = [
            [name for name, size in self.branches.items() if name[-1] != "." and size in wanted]
            for wanted in sizes
        ]
        return [name for pool in pools for name in subjects.draw(pool, each * number)[-each:]]

    def extract(self, names: list[str], folder: Path) -> None:
        for jar in self.jars:
            with zipfile.ZipFile(jar) as archive:
                for entry in archive.namelist():
                    if _top_level(entry.removesuffix(".class").replace("/", ".")) in names:
                        archive.extract(entry, folder)


def _top_level(name: str) -> str:
    return name.partition("$")[0]


def _run(generator: Joulegate, names: list[str], libraries: Libraries, tools: Tools, folder: Path) -> Outcome:
    """A run that has left its record is not made again."""
    record = folder / "outcome.json"
    if record.exists():
        return Outcome(**json.loads(record.read_text()))
    shutil.rmtree(folder, ignore_errors=True)
    (folder / "classes").mkdir(parents=True)
    usage, report = generator.call(libraries.class_path, names, 1, folder)
    suites = [entry["name"] for entry in report.get("classes", []) if entry["status"] == "generated"]
    if not suites:
        raise BenchError(
            f"{folder}: no suite was written ({process.failure(usage, folder / 'generate.log')})."
        )

    libraries.extract(names, folder / "target")
    covered = ":".join(f"{name}*" for name in suites)
    tests = [f"{name}GeneratedTest" for name in suites]
    sources = sorted((folder / "tests").rglob("*.java"))
    judged = judge.run_suites(folder, [*libraries.class_path, *tools.junit], covered, tests, sources, tools)
    if judged.exit_code != 0:
        raise BenchError(
            f"{folder}: the suites did not run ({process.failure(judged, folder / 'junit.log')})."
        )
    hits: Counter[str] = Counter()
    for name, count in reports.read_branches(folder / "jacoco.xml").items():
        hits[_top_level(name)] += count.covered
    outcome = Outcome(
        joules=usage.cpu_seconds * report["generation"]["joules"] / report["generation"]["cpu_seconds"],
        suites=len(suites),
        failures=sum(
            not line.startswith("ran") for line in (folder / "outcome.tsv").read_text().splitlines()
        ),
        all_branches=hits.total() / sum(libraries.branches[name] for name in names),
        mean_class=mean(hits[name] / libraries.branches[name] for name in names),
    )
    write_atomically(record, json.dumps(dataclasses.asdict(outcome)))
    return outcome


def compare(
    generator: Joulegate, tools: Tools, runs: list[str], count: int, draw: int, out: Path, jobs: int
) -> str:
    """A run is a policy and joules, such as "equal:200"."""
    libraries = Libraries(tools)
    names = libraries.draw(count, draw)

    def row(run: str) -> list[str]:
        policy, _, joules = run.partition(":")
        chosen = dataclasses.replace(generator, budget=f"{joules}J", options=("--policy", policy))
        folder = out / generator.binary.parent.name / f"{count}.{draw}-{policy}-{joules}"
        outcome = _run(chosen, names, libraries, tools, folder)
        spent = [f"{joules} J", f"{outcome.joules:.0f} J", f"{outcome.joules / float(joules):.0%}"]
        counts = [str(outcome.suites), str(outcome.failures)]
        return [policy, *spent, *counts, f"{outcome.all_branches:.1%}", f"{outcome.mean_class:.1%}"]

    with noise.neighbour(), ThreadPoolExecutor(jobs) as pool:
        table = tables.markdown(_HEADER, list(pool.map(row, runs)))
    return f"{len(names)} classes with {sum(libraries.branches[name] for name in names)} branches\n\n{table}"
