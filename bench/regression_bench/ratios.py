"""Measures how much slower a case's driver is before the fix than after it."""

import shutil
import statistics
from dataclasses import dataclass
from pathlib import Path

from benchlib import BenchError, history, maven, process

from regression_bench import repository
from regression_bench.cases import Case, Change

_TIMER = Path(__file__).with_name("java") / "Timer.java"
_TIMEOUT_SECONDS = 600
_ROW = "{:<26} {:>12} {:>12} {:>9} {:>20} {:>9}"
HEADER = _ROW.format("case", "before, us", "after, us", "ratio", "quartiles", "recorded")


@dataclass(frozen=True)
class Timing:
    """Nanoseconds of CPU time for one call, in each turn."""

    before: list[float]
    after: list[float]


def measure(case: Case, out: Path) -> Timing:
    folder = out / "ratios" / case.name
    shutil.rmtree(folder, ignore_errors=True)
    root = folder / "repository"
    repository.make(Change(case, "fix"), root)
    for side, branch in (("before", "main"), ("after", "change")):
        history.run(root, "git", "switch", "--quiet", branch)
        history.run(root, "sh", "build.sh")
        (root / "build").rename(folder / side)
    shared = [folder / "driver", *sorted((root / "lib").iterdir())]
    before, after = (maven.joined([folder / side / "classes", *shared]) for side in ("before", "after"))
    history.run(
        folder, "javac", "-proc:none", "-encoding", "UTF-8", "-cp", after, "-d", "driver", case.driver
    )
    log = folder / "timer.log"
    command: list[str | Path] = ["java", "-XX:+UseSerialGC", "-Xms512m", "-Xmx512m", _TIMER]
    usage = process.run([*command, case.driver.stem, before, after], folder, log, _TIMEOUT_SECONDS)
    if usage.exit_code != 0:
        raise BenchError(f"The driver of {case.name} failed: {process.failure(usage, log)}")
    turns = [line.split() for line in log.read_text().splitlines() if line.startswith("turn ")]
    return Timing([float(turn[1]) for turn in turns], [float(turn[2]) for turn in turns])


def row(case: Case, timing: Timing) -> str:
    ratios = [before / after for before, after in zip(timing.before, timing.after, strict=True)]
    low, median, high = statistics.quantiles(ratios, n=4)
    before, after = (f"{statistics.median(side) / 1000:.3f}" for side in (timing.before, timing.after))
    return _ROW.format(case.name, before, after, f"{median:.2f}", f"{low:.2f} to {high:.2f}", case.true_ratio)
