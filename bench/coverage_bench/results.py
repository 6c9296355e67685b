"""One flat row for each judged trial, as CSV, and the means over rows."""

import csv
import dataclasses
import io
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Any

from benchlib import BenchError

from coverage_bench.records import Coverage, Generation, Mutation, Trial, write_atomically

CSV_NAME = "results.csv"
_FORMULA_STARTS = ("=", "+", "-", "@", "'")


@dataclass(frozen=True)
class Row:
    id: str = ""
    name: str = ""
    artifact: str = ""
    half: str = ""
    seed: int = 0
    tool: str = ""
    build: str = ""
    budget: str = ""
    without: str = ""
    status: str = ""
    reason: str = ""
    cpu_seconds: float = 0.0
    wall_seconds: float = 0.0
    peak_megabytes: float = 0.0
    tests: int = 0
    evaluations: int = 0
    search_cpu_seconds: float = 0.0
    branches: int = 0
    branches_covered: int = 0
    lines: int = 0
    lines_covered: int = 0
    tests_run: int = 0
    tests_failed: int = 0
    tests_expecting_null_pointer: int = 0
    uncompilable: int = 0
    mutation_judged: int = 0
    mutant_limit: int = 0
    mutants: int = 0
    mutants_detected: int = 0
    mutants_aborted: int = 0
    jacoco_cpu_seconds: float = 0.0
    pit_cpu_seconds: float = 0.0
    problem: str = ""

    @property
    def branch(self) -> float:
        return _percent(self.branches_covered, self.branches)

    @property
    def line(self) -> float:
        return _percent(self.lines_covered, self.lines)

    @property
    def mutation(self) -> float:
        return _percent(self.mutants_detected, self.mutants)


def row_of(trial: Trial) -> Row | None:
    """None until the trial has been judged."""
    generation, coverage, mutation = trial.load(Generation), trial.load(Coverage), trial.load(Mutation)
    if not generation or not coverage:
        return None
    row = Row(
        id=trial.subject.id,
        name=trial.subject.name,
        artifact=trial.subject.artifact,
        half=trial.subject.half,
        seed=trial.seed,
        **vars(generation),
        branches=coverage.branches,
        branches_covered=coverage.branches_covered,
        lines=coverage.lines,
        lines_covered=coverage.lines_covered,
        tests_run=coverage.tests_run,
        tests_failed=len(coverage.failures),
        tests_expecting_null_pointer=coverage.tests_expecting_null_pointer,
        uncompilable=int(bool(coverage.compile_error)),
        jacoco_cpu_seconds=coverage.cpu_seconds,
        problem=_problem(generation, coverage, mutation),
    )
    if not mutation:
        return row
    return dataclasses.replace(
        row,
        mutation_judged=1,
        mutant_limit=mutation.limit,
        mutants=mutation.mutants,
        mutants_detected=mutation.detected,
        mutants_aborted=mutation.aborted,
        pit_cpu_seconds=mutation.cpu_seconds,
    )


def rows_of(trials: Iterable[Trial]) -> list[Row]:
    return [row for trial in trials if (row := row_of(trial))]


def by_class(rows: Iterable[Row]) -> dict[str, list[Row]]:
    groups: dict[str, list[Row]] = {}
    for row in rows:
        groups.setdefault(row.id, []).append(row)
    return groups


def mean(rows: Iterable[Row], figure: Callable[[Row], float]) -> float:
    """Over seeds first, so that every class weighs the same."""
    return fmean(fmean(map(figure, seeds)) for seeds in by_class(rows).values())


def mean_mutation(rows: Sequence[Row]) -> float | None:
    """None unless PIT has judged every row: a mean over some would pass for a mean over all."""
    return mean(rows, lambda row: row.mutation) if all(row.mutation_judged for row in rows) else None


def write_csv(file: Path, rows: Iterable[Row]) -> None:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(column.name for column in dataclasses.fields(Row))
    writer.writerows(map(_cell, dataclasses.astuple(row)) for row in rows)
    write_atomically(file, text.getvalue())


def read_csv(path: Path) -> list[Row]:
    """Takes the file, or the folder that holds it."""
    file = path / CSV_NAME if path.is_dir() else path
    kinds: dict[str, Any] = {column: type(default) for column, default in vars(Row()).items()}
    try:
        with file.open(newline="") as text:
            rows = [
                Row(**{column: kind(cells[column].removeprefix("'")) for column, kind in kinds.items()})
                for cells in csv.DictReader(text, restval="")
            ]
    except (OSError, KeyError, ValueError) as error:
        raise BenchError(f"{file} is not a result of `bench/coverage run`: {error!r}") from None
    if not rows:
        raise BenchError(f"{file} has no rows. Run `bench/coverage judge` on its folder.")
    return rows


def _cell(value: object) -> object:
    if isinstance(value, str) and value.startswith(_FORMULA_STARTS):
        return "'" + value  # a spreadsheet must not evaluate a library's message
    return round(value, 3) if isinstance(value, float) else value


def _percent(part: int, whole: int) -> float:
    return 100 * part / whole if whole else 0.0


def _problem(generation: Generation, coverage: Coverage, mutation: Mutation | None) -> str:
    problems = [coverage.error, mutation.error if mutation else ""]
    if generation.status != "generated":
        problems.append(f"{generation.status}: {generation.reason}")
    elif not (coverage.tests_run or coverage.compile_error or coverage.error):
        problems.append("no test was written")
    if coverage.compile_error:
        problems.append(f"does not compile: {coverage.compile_error}")
    if coverage.failures:
        problems.append(f"{len(coverage.failures)} failing, first {coverage.failures[0][:200]}")
    return "; ".join(filter(None, problems))
