"""Jars by Maven coordinates, fetched through `mvn` and remembered in the user's cache folder.

A coordinate is `group:artifact:version` or `group:artifact:version:classifier`.
"""

import hashlib
import os
import re
import subprocess
import tempfile
from collections.abc import Iterable
from pathlib import Path

from benchlib import BenchError

_BUILD_CLASSPATH = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:build-classpath"
_COORDINATE = re.compile(r"([\w.-]+):([\w.-]+):([\w.-]+)(?::([\w.-]+))?")
_EXCLUDE_ALL = (
    "<exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>"
)


def cache_folder() -> Path:
    folder = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "joulegate-bench"
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def jar(coordinate: str) -> Path:
    """One artifact, without its dependencies."""
    return class_path(coordinate, dependencies=False)[0]


def class_path(*coordinates: str, dependencies: bool = True) -> list[Path]:
    """The artifacts and, unless told otherwise, what they need at run time. The first named comes first."""
    return _resolve(_pom(coordinates, dependencies), ", ".join(coordinates))


def class_path_of_pom(file: Path) -> list[Path]:
    """The dependencies of every scope, for what coordinates cannot say: exclusions and imported versions."""
    return _resolve(file.read_text(), f"the dependencies in {file}")


def joined(paths: Iterable[Path]) -> str:
    return os.pathsep.join(str(path) for path in paths)


def _resolve(pom: str, wanted: str) -> list[Path]:
    cached = cache_folder() / f"{hashlib.sha256(pom.encode()).hexdigest()[:20]}.classpath"
    if cached.exists():
        paths = _split(cached.read_text())
        if all(path.exists() for path in paths):
            return paths
    with tempfile.TemporaryDirectory(dir=cache_folder()) as scratch:
        listing = Path(scratch, "classpath")
        Path(scratch, "pom.xml").write_text(pom)
        _run_maven([_BUILD_CLASSPATH, f"-Dmdep.outputFile={listing}"], Path(scratch), wanted)
        listing.replace(cached)
    return _split(cached.read_text())


def _split(text: str) -> list[Path]:
    return [Path(entry) for entry in text.strip().split(os.pathsep)]


def _dependency(coordinate: str, dependencies: bool) -> str:
    match = _COORDINATE.fullmatch(coordinate)
    if not match:
        raise BenchError(f"'{coordinate}' is no Maven coordinate. Write group:artifact:version[:classifier].")
    names = ("groupId", "artifactId", "version", "classifier")
    fields = "".join(
        f"<{name}>{value}</{name}>" for name, value in zip(names, match.groups(), strict=True) if value
    )
    return f"<dependency>{fields}{'' if dependencies else _EXCLUDE_ALL}</dependency>"


def _pom(coordinates: Iterable[str], dependencies: bool) -> str:
    listed = "".join(_dependency(coordinate, dependencies) for coordinate in coordinates)
    return (
        "<project><modelVersion>4.0.0</modelVersion><groupId>joulegate</groupId>"
        "<artifactId>bench</artifactId><version>0</version><packaging>pom</packaging>"
        f"<dependencies>{listed}</dependencies></project>"
    )


def _run_maven(arguments: list[str], folder: Path, wanted: str) -> None:
    options = f"{os.environ.get('MAVEN_OPTS', '')} -XX:TieredStopAtLevel=1"
    try:
        result = subprocess.run(
            ["mvn", "--batch-mode", "--quiet", *arguments],
            cwd=folder,
            env={**os.environ, "MAVEN_OPTS": options},
            capture_output=True,
            text=True,
            check=False,
        )
    except FileNotFoundError:
        raise BenchError("mvn is not on PATH. Run ./dev build, which installs it.") from None
    if result.returncode != 0:
        output = (result.stdout + result.stderr).splitlines()
        cause = next((line for line in output if "ERROR" in line), "\n".join(output))
        raise BenchError(f"Maven could not fetch {wanted}: {cause}")
