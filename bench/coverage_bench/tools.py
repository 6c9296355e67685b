"""The JDK and the jars that judge a suite."""

import hashlib
import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from benchlib import BenchError, maven

JUDGE_RELEASE = 17
JUNIT = "junit:junit:4.13.2"
JACOCO_VERSION = "0.8.12"
PIT_VERSION = "1.17.4"
# Every JVM here is short-lived, so the cheapest compiler and collector win.
CHEAP_JVM = ("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xmx512m")


@dataclass(frozen=True)
class Tools:
    java: Path
    junit: list[Path]
    jacoco_agent: Path
    jacoco_cli: Path
    pit: list[Path]
    own_classes: Path  # compiled from java/


def default_java_home() -> Path:
    if os.environ.get("JAVA_HOME"):
        return Path(os.environ["JAVA_HOME"])
    javac = shutil.which("javac")
    if not javac:
        raise BenchError(f"No JDK was found. Install JDK {JUDGE_RELEASE}, or set JAVA_HOME.")
    return Path(javac).resolve().parent.parent


def release_of(java_home: Path) -> int:
    """0 if it is no JDK."""
    java = java_home / "bin/java"
    text = subprocess.run([java, "-version"], capture_output=True, text=True).stderr if java.exists() else ""
    match = re.search(r'version "(?:1\.)?(\d+)', text)
    return int(match[1]) if match else 0


def require_release(java_home: Path, release: int, option: str) -> None:
    if release_of(java_home) != release:
        raise BenchError(f"{java_home} is not JDK {release}. Name one with {option}.")


def prepare(java_home: Path | None) -> Tools:
    java_home = (java_home or default_java_home()).resolve()
    require_release(java_home, JUDGE_RELEASE, "--judge-java-home")
    junit = maven.class_path(JUNIT)
    agent = maven.jar(f"org.jacoco:org.jacoco.agent:{JACOCO_VERSION}:runtime")
    cli = maven.jar(f"org.jacoco:org.jacoco.cli:{JACOCO_VERSION}:nodeps")
    pit = maven.class_path(f"org.pitest:pitest-command-line:{PIT_VERSION}")
    own_classes = _compile_own_classes(java_home, [*junit, agent, cli, *pit])
    return Tools(java_home / "bin/java", junit, agent, cli, pit, own_classes)


def mockito_agent(class_path: Sequence[Path]) -> list[str]:
    """JVM options. Mockito 5 cannot attach this agent itself when it is confined."""
    return [f"-javaagent:{jar}" for jar in class_path if jar.name.startswith("byte-buddy-agent-")]


def javac(java_home: Path, sources: list[Path], output: Path, *options: str) -> None:
    command = [java_home / "bin/javac", *(f"-J{flag}" for flag in CHEAP_JVM), *options, "-d", output]
    result = subprocess.run([*map(str, command), *sources], capture_output=True, text=True, check=False)
    if result.returncode != 0:
        raise BenchError(f"javac failed on the benchmark's own sources:\n{result.stderr}")


def _compile_own_classes(java_home: Path, class_path: list[Path]) -> Path:
    sources = sorted(Path(__file__).with_name("java").glob("*.java"))
    content = b"".join(source.read_bytes() for source in sources) + maven.joined(class_path).encode()
    classes = maven.cache_folder() / f"judge-{hashlib.sha256(content).hexdigest()[:20]}"
    if classes.exists():
        return classes
    with tempfile.TemporaryDirectory(dir=maven.cache_folder()) as scratch:
        built = Path(scratch, "classes")
        services = built / "META-INF/services"
        services.mkdir(parents=True)
        (services / "org.pitest.mutationtest.build.MutationInterceptorFactory").write_text("EvenSample\n")
        javac(java_home, sources, built, "-Xlint:all", "-Werror", "-cp", maven.joined(class_path))
        if not classes.exists():  # another run may have been quicker
            built.rename(classes)
    return classes
