"""Judges the Java files of a trial with javac, JUnit, JaCoCo and PIT."""

import shutil
import zipfile
from dataclasses import dataclass
from pathlib import Path

from benchlib import maven, process

from coverage_bench import reports, written_tests
from coverage_bench.records import Coverage, Generation, Mutation, Trial
from coverage_bench.tools import CHEAP_JVM, Tools, mockito_agent

_SUITE_SECONDS = 180
_PIT_SECONDS = 1800
# Whichever test comes first in a new PIT minion starts Mockito and Spring, though PIT timed it warm.
# Without this allowance it times out, and a mutant that no test notices counts as detected.
_APPLICATION_START_MS = 15_000
# Assertions are on, as under Maven and Gradle. No package is opened: a suite must pass on a plain JVM.
_TEST_JVM = (*CHEAP_JVM, "-ea", "-Djava.awt.headless=true", "-Djava.io.tmpdir=.")


@dataclass(frozen=True)
class MutationSettings:
    limit: int  # mutants for each class; 0 for all
    timeout_ms: int  # that a test may run longer on a mutant


def run_suites(
    folder: Path, libraries: list[Path], covered: str, suites: list[str], sources: list[Path], tools: Tools
) -> process.Usage:
    """Runs java/Judge.java in `folder`. `covered` is the agent's pattern of classes."""
    class_path = [folder / "classes", *libraries, tools.jacoco_cli, tools.own_classes]
    command: list[str | Path] = [tools.java, *_TEST_JVM, "-cp", maven.joined(class_path)]
    command += mockito_agent(libraries)
    command += [f"-javaagent:{tools.jacoco_agent}=output=none,includes={covered}"]
    command += ["Judge", folder, maven.joined(libraries), ",".join(suites), *sources]
    return process.run(command, folder, folder / "junit.log", _SUITE_SECONDS)


def measure_coverage(trial: Trial, tools: Tools) -> Coverage:
    folder, subject = trial.judged, trial.subject
    shutil.rmtree(folder, ignore_errors=True)
    (folder / "classes").mkdir(parents=True)
    libraries = [*subject.class_path(), *tools.junit]
    with zipfile.ZipFile(subject.jar()) as jar:
        jar.extract(f"{subject.path}.class", folder / "target")
    log = folder / "junit.log"
    usage = run_suites(folder, libraries, subject.name, [_suite(trial)], _sources(trial), tools)
    if usage.exit_code != 0 or not (folder / "jacoco.xml").exists():
        return Coverage(usage.cpu_seconds, error=f"the suite did not finish ({process.failure(usage, log)})")

    outcome = [line.partition("\t") for line in (folder / "outcome.tsv").read_text().splitlines()]
    uncompilable = any(kind == "uncompilable" for kind, _, _ in outcome)
    report = reports.read_jacoco(folder / "jacoco.xml")
    tests = [] if uncompilable else written_tests.read(_sources(trial))
    return Coverage(
        usage.cpu_seconds,
        branches=report.branches.total,
        branches_covered=report.branches.covered,
        lines=report.lines.total,
        lines_covered=report.lines.covered,
        tests_run=sum(int(text) for kind, _, text in outcome if kind == "ran"),
        tests_expecting_null_pointer=sum(test.expects_null_pointer for test in tests),
        failures=[text for kind, _, text in outcome if kind == "failed"],
        compile_error=_first_error(folder / "javac.log") if uncompilable else "",
    )


def measure_mutation(trial: Trial, coverage: Coverage, tools: Tools, settings: MutationSettings) -> Mutation:
    """Uses the classes that measure_coverage compiled."""
    if coverage.tests_run == len(coverage.failures):
        return Mutation(0.0, settings.limit, settings.timeout_ms)
    folder, libraries = trial.judged, trial.subject.class_path()
    report = folder / "mutations.xml"
    report.unlink(missing_ok=True)
    options = {
        "classPath": ",".join(map(str, [folder / "classes", *libraries, *tools.junit])),
        "includeLaunchClasspath": "false",
        "mutableCodePaths": trial.subject.jar(),
        "targetClasses": trial.subject.name,
        "targetTests": _suite(trial),
        "skipFailingTests": "true",
        "timeoutConst": settings.timeout_ms + (_APPLICATION_START_MS if trial.subject.half else 0),
        "jvmArgs": ",".join([*_TEST_JVM, *mockito_agent(libraries)]),
        "sourceDirs": trial.tests,
        "reportDir": folder,
        "outputFormats": "XML",
        "verbosity": "NO_SPINNER",
    }
    if settings.limit:
        options["features"] = f"+EVENSAMPLE(limit[{settings.limit}])"
    command: list[str | Path] = [tools.java, *CHEAP_JVM, "-Djava.io.tmpdir=."]
    command += ["-cp", maven.joined([*tools.pit, tools.own_classes])]
    command += ["org.pitest.mutationtest.commandline.MutationCoverageReport"]
    command += [f"--{name}={value}" for name, value in options.items()]
    log = folder / "pit.log"
    usage = process.run(command, folder, log, _PIT_SECONDS)
    if usage.exit_code != 0 or not report.exists():
        report.unlink(missing_ok=True)
        error = f"PIT failed ({process.failure(usage, log)})"
        return Mutation(usage.cpu_seconds, settings.limit, settings.timeout_ms, error=error)
    mutants = reports.read_pit(report)
    return Mutation(
        usage.cpu_seconds,
        settings.limit,
        settings.timeout_ms,
        mutants=len(mutants),
        detected=sum(mutant.detected for mutant in mutants),
        aborted=sum(mutant.detected and mutant.status != "KILLED" for mutant in mutants),
    )


def _sources(trial: Trial) -> list[Path]:
    """Whatever a failed generation left behind earns nothing."""
    generation = trial.load(Generation)
    return sorted(trial.tests.rglob("*.java")) if generation and generation.status == "generated" else []


def _suite(trial: Trial) -> str:
    return f"{trial.subject.name}GeneratedTest"


def _first_error(log: Path) -> str:
    lines = log.read_text(errors="replace").splitlines()
    error = next((line for line in lines if "error:" in line), "see javac.log")
    path, extension, rest = error.partition(".java:")
    return Path(path).name + extension + rest if extension else error
