"""Reads the XML reports of JaCoCo and PIT."""

from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree


@dataclass(frozen=True)
class Count:
    covered: int = 0
    missed: int = 0

    @property
    def total(self) -> int:
        return self.covered + self.missed


@dataclass(frozen=True)
class Method:
    name: str
    first_line: int
    branches: Count
    lines: Count


@dataclass(frozen=True)
class Line:
    number: int
    reached: bool
    branches: Count


@dataclass(frozen=True)
class ClassCoverage:
    branches: Count
    lines: Count
    methods: list[Method]
    source_lines: list[Line]


@dataclass(frozen=True)
class Mutant:
    method: str
    line: int
    description: str
    status: str
    detected: bool  # as PIT counts: also a timeout, or running out of memory


def read_jacoco(file: Path) -> ClassCoverage:
    """The report must be on one class."""
    root = ElementTree.parse(file).getroot()
    methods = [
        Method(each.attrib["name"], int(each.get("line", 0)), _count(each, "BRANCH"), _count(each, "LINE"))
        for each in root.iter("method")
    ]
    lines = [
        Line(int(each["nr"]), each["ci"] != "0", Count(int(each["cb"]), int(each["mb"])))
        for each in (element.attrib for element in root.iter("line"))
    ]
    return ClassCoverage(_count(root, "BRANCH"), _count(root, "LINE"), methods, lines)


def read_branches(file: Path) -> dict[str, Count]:
    """By class."""
    classes = ElementTree.parse(file).getroot().iter("class")
    return {each.attrib["name"].replace("/", "."): _count(each, "BRANCH") for each in classes}


def read_pit(file: Path) -> list[Mutant]:
    return [
        Mutant(
            each.findtext("mutatedMethod", ""),
            int(each.findtext("lineNumber", "0")),
            each.findtext("description", ""),
            each.attrib["status"],
            each.attrib["detected"] == "true",
        )
        for each in ElementTree.parse(file).getroot().iter("mutation")
    ]


def _count(parent: ElementTree.Element, kind: str) -> Count:
    counter = parent.find(f"counter[@type='{kind}']")
    return (
        Count() if counter is None else Count(int(counter.attrib["covered"]), int(counter.attrib["missed"]))
    )
