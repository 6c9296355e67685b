"""Whether generated suites pass in any order, on any JDK, in any time zone and locale."""

import itertools
import tempfile
from collections.abc import Sequence
from pathlib import Path

from benchlib import BenchError, maven, process

from coverage_bench import tools
from coverage_bench.records import Trial

_ZONES = ("UTC", "Asia/Kolkata", "America/St_Johns", "Pacific/Auckland", "Europe/Berlin")
_LOCALES = ("en_US", "de_DE", "tr_TR", "ja_JP")
_SECONDS = 900


def measure(trials: Sequence[Trial], java_homes: Sequence[Path], runs: int) -> bool:
    junit = maven.class_path(tools.JUNIT)
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        runner = Path(__file__).with_name("java") / "Shuffled.java"
        libraries = _compile(
            trials, junit, scratch, min(tools.JUDGE_RELEASE, *map(tools.release_of, java_homes))
        )
        tools.javac(
            tools.default_java_home(), [runner], scratch, "--release", "8", "-cp", maven.joined(junit)
        )
        jars = [jar for trial in trials for jar in trial.subject.class_path()]
        agent = tools.mockito_agent(jars)[:1]  # one serves every loader
        failures = 0
        settings = zip(*map(itertools.cycle, (map(str, java_homes), _ZONES, _LOCALES)), strict=False)
        for seed, (home, zone, locale) in enumerate(itertools.islice(settings, runs), start=1):
            language, country = locale.split("_")
            command = [f"{home}/bin/java", *tools.CHEAP_JVM, *agent, "-ea", f"-Duser.timezone={zone}"]
            command += [f"-Duser.language={language}", f"-Duser.country={country}"]
            command += ["-cp", maven.joined([scratch, *junit]), "Shuffled", str(seed), *libraries]
            log = scratch / "run.log"
            usage = process.run(command, scratch, log, _SECONDS)
            lines = log.read_text(errors="replace").splitlines()
            if usage.exit_code != 0:
                raise BenchError(f"Run {seed} did not finish ({process.failure(usage, log)}).")
            failed = [line[:240] for line in lines if line.startswith("FAILED ")]
            failures += len(failed)
            print(
                *failed,
                f"{seed}: {Path(home).name} {zone} {locale}: {lines[-1]}, {len(failed)} failed",
                sep="\n",
                flush=True,
            )
    return failures == 0


def _compile(trials: Sequence[Trial], junit: list[Path], scratch: Path, release: int) -> list[str]:
    """Returns a class path and the suites for each library."""
    arguments = []
    for index, artifact in enumerate(dict.fromkeys(trial.subject.artifact for trial in trials)):
        own = [
            trial
            for trial in trials
            if trial.subject.artifact == artifact and any(trial.tests.rglob("*.java"))
        ]
        if not own:
            continue
        class_path = [scratch / str(index), *own[0].subject.class_path()]
        sources = [source for trial in own for source in trial.tests.rglob("*.java")]
        options = ["--release", str(release), "-proc:none", "-cp", maven.joined([*class_path, *junit])]
        tools.javac(tools.default_java_home(), sources, class_path[0], *options)
        arguments += [
            maven.joined(class_path),
            ",".join(f"{trial.subject.name}GeneratedTest" for trial in own),
        ]
    return arguments
