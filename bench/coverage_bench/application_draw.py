"""Draws the application classes and their halves, as the text of data/applications.csv."""

import tempfile
from pathlib import Path

from benchlib import BenchError, maven, process

from coverage_bench import held_out, subjects
from coverage_bench.applications import APPLICATIONS, Application
from coverage_bench.tools import CHEAP_JVM, Tools

_CLASSES_EACH = 12
_BRANCHES = range(8, 151)
_SECONDS = 120


def draw(tools: Tools) -> str:
    lines = ["id,class,artifact,half"]
    for application in APPLICATIONS:
        drawn = subjects.draw(population(application, tools), _CLASSES_EACH)
        if len(drawn) < _CLASSES_EACH:
            raise BenchError(f"{application.artifact} has only {len(drawn)} such classes. Choose another.")
        for index, name in enumerate(drawn):
            half = subjects.HALVES[index % 2]  # the order is already that of the seed
            lines.append(f"{application.id}-{index + 1},{name},{application.artifact},{half}")
    return "\n".join(lines)


def population(application: Application, tools: Tools) -> list[str]:
    class_path = application.class_path()
    sizes = held_out.branch_counts(class_path[0], tools)
    names = [name for name, size in sizes.items() if "$" not in name and size in _BRANCHES]
    command: list[str | Path] = [tools.java, *CHEAP_JVM]
    command += ["-cp", maven.joined([*class_path, tools.own_classes]), "Components", *names]
    with tempfile.TemporaryDirectory() as scratch:
        log = Path(scratch, "components.log")
        usage = process.run(command, Path(scratch), log, _SECONDS)
        if usage.exit_code != 0:
            raise BenchError(
                f"A class of {application.artifact} does not load ({process.failure(usage, log)})."
            )
        lines = [line.partition("\t") for line in log.read_text().splitlines()]
    return [name for kind, _, name in lines if kind == "component"]
