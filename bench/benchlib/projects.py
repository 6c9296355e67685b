"""Small Maven projects in git, and joulegate's cost on them."""

import re
import zipfile
from pathlib import Path
from xml.etree import ElementTree

from benchlib import BenchError, history, maven, process
from benchlib.history import run

_HOURS = 4 * 3600


def pom(artifact: str, more: str = "") -> str:
    """With JUnit 5, for Java 8."""
    return f"""<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>bench</groupId><artifactId>{artifact}</artifactId><version>1</version>
  <properties>
    <maven.compiler.release>8</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
  </properties>
  <dependencies><dependency>
    <groupId>org.junit.jupiter</groupId><artifactId>junit-jupiter</artifactId><version>5.10.2</version>
    <scope>test</scope>
  </dependency></dependencies>
  <build><plugins>
    <plugin><artifactId>maven-compiler-plugin</artifactId><version>3.13.0</version></plugin>
    <plugin><artifactId>maven-surefire-plugin</artifactId><version>3.2.5</version></plugin>
  </plugins></build>{more}
</project>
"""


def sources_of(artifact: str) -> dict[str, str]:
    """By their path in a Maven project."""
    with zipfile.ZipFile(maven.jar(f"{artifact}:sources")) as jar:
        names = [name for name in jar.namelist() if name.endswith(".java") and "META-INF" not in name]
        return {f"src/main/java/{name}": jar.read(name).decode(errors="replace") for name in names}


def write(repository: Path, files: dict[str, str]) -> None:
    for name, text in files.items():
        (repository / name).parent.mkdir(parents=True, exist_ok=True)
        (repository / name).write_text(text)


def create(repository: Path, files: dict[str, str]) -> Path:
    write(repository, {".gitignore": "target/\n", **files})
    run(repository, "git", "init", "--quiet", "--initial-branch=main")
    history.commit(repository, "Start")
    return repository


def measure(repository: Path, *command: str | Path, worst_exit: int = 0) -> process.Usage:
    log = repository.with_name(repository.name + ".log")
    usage = process.watch(command, repository, log, _HOURS)
    if not 0 <= usage.exit_code <= worst_exit:
        raise BenchError(f"{command[1]} failed: {process.failure(usage, log)}")
    return usage


def maven_coverage(repository: Path) -> list[int]:
    """Runs `mvn test`, which must pass, with the version of JaCoCo that joulegate embeds."""
    version = re.findall(r"<jacoco.version>(.+)</", (history.ROOT / "src/jvm/java/pom.xml").read_text())[0]
    plugin = f"org.jacoco:jacoco-maven-plugin:{version}"
    goals = ["clean", f"{plugin}:prepare-agent", "test", f"{plugin}:report"]
    run(repository, "mvn", "--batch-mode", f"-Dcommons.jacoco.version={version}", *goals)
    totals = ElementTree.parse(repository / "target/site/jacoco/jacoco.xml").getroot()
    counts = []
    for kind in ("LINE", "BRANCH"):
        counter = totals.findall(f"counter[@type='{kind}']")[0].attrib
        counts += [int(counter["covered"]), int(counter["covered"]) + int(counter["missed"])]
    return counts
