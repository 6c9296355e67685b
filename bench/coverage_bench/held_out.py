"""Draws the held-out classes, as the text of data/held_out.csv."""

import subprocess
import tempfile
from pathlib import Path

from benchlib import maven

from coverage_bench import reports, subjects
from coverage_bench.tools import CHEAP_JVM, Tools

_MIN_BRANCHES = 30
_GUAVA_PACKAGE = "com.google.common.collect."  # its collections are the part that is heavy in generics
LIBRARIES = (  # id, artifact, how many classes
    ("GUAVA", "com.google.guava:guava:33.0.0-jre", 3),
    ("COLLECTIONS", "org.apache.commons:commons-collections4:4.4", 2),
    ("LANG", "org.apache.commons:commons-lang3:3.12.0", 2),
    ("MATH", "org.apache.commons:commons-math3:3.6.1", 2),
    ("JODA", "joda-time:joda-time:2.12.5", 2),
    ("GSON", "com.google.code.gson:gson:2.10.1", 2),
    ("CODEC", "commons-codec:commons-codec:1.16.0", 2),
)


def draw(tools: Tools) -> str:
    lines = ["id,class,artifact"]
    for prefix, artifact, count in LIBRARIES:
        sizes = branch_counts(maven.class_path(artifact)[0], tools)
        names = [name for name, size in sizes.items() if "$" not in name and size >= _MIN_BRANCHES]
        if prefix == "GUAVA":
            names = [name for name in names if name.startswith(_GUAVA_PACKAGE)]
        drawn = subjects.draw(names, count)
        lines += [f"{prefix}-{number},{name},{artifact}" for number, name in enumerate(drawn, start=1)]
    return "\n".join(lines)


def branch_counts(jar: Path, tools: Tools) -> dict[str, int]:
    """By class, as JaCoCo counts them."""
    with tempfile.TemporaryDirectory() as scratch:
        report = Path(scratch, "report.xml")
        jacoco = [str(tools.java), *CHEAP_JVM, "-jar", str(tools.jacoco_cli)]
        subprocess.run(
            [*jacoco, "report", "--classfiles", jar, "--xml", report], capture_output=True, check=True
        )
        return {name: count.total for name, count in reports.read_branches(report).items()}
