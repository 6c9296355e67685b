"""Generates suites for real classes, and judges them with JaCoCo and PIT. See bench/README.md."""

import contextlib
import dataclasses
import tempfile
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from pathlib import Path

from benchlib import BenchError, noise

from coverage_bench import (
    application_draw,
    differences,
    fixed_costs,
    gaps,
    held_out,
    options,
    plot,
    policy,
    results,
    runner,
    shuffled,
    subjects,
    tables,
    tools,
    written_tests,
)
from coverage_bench.generators import PEER, EvoSuite, Generator, peer_jar
from coverage_bench.judge import MutationSettings
from coverage_bench.records import Trial, trials_in, write_atomically
from coverage_bench.subjects import Subject

_TECHNIQUES = ("bbc", "fuzzing", "seeding", "stand-ins")  # values of joulegate's --without
_DRAWS = {"held-out": held_out.draw, "applications": application_draw.draw}
_POLICY_RUNS = (
    "adaptive:200",
    "equal:200",
    "equal:400",
    "adaptive:600",
    "equal:600",
    "adaptive:2000",
    "equal:2000",
)


def main() -> int:
    arguments = _parser().parse_args()
    return options.guarded(arguments.command, arguments)


def _parser() -> ArgumentParser:
    parser = ArgumentParser(prog="bench/coverage", description=__doc__)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def add(
        name: str, action: Callable[[Namespace], None], *groups: Callable[[ArgumentParser], None]
    ) -> ArgumentParser:
        command = commands.add_parser(name, help=action.__doc__, description=action.__doc__)
        command.set_defaults(command=action)
        for add_group in groups:
            add_group(command)
        return command

    searching = (options.add_joulegate, options.add_search, options.add_classes, options.add_execution)
    judging = (options.add_judge, options.add_mutation)
    for command in (add("run", _run, *searching, *judging), add("generate", _generate, *searching)):
        options.add_set(command, "sbst2018")
        command.add_argument("--out", type=options.folder, help="default: build/bench/SET-BUDGET")
        command.add_argument("--neighbour", action="store_true", help="keep another process busy meanwhile")
        tool = command.add_mutually_exclusive_group()
        tool.add_argument("--without", default="", metavar="A,B", help="techniques to turn off")
        tool.add_argument("--peer-java-home", type=options.folder, help="run EvoSuite instead, on this JDK 8")

    add("judge", _judge, _add_results, options.add_classes, options.add_execution, *judging)
    add("table", _table, _add_results, options.add_classes)

    command = add("gaps", _gaps, _add_results)
    command.add_argument("id", help="such as JSOUP-1")
    command.add_argument("--seed", type=options.natural, help="default: the lowest there")
    command.add_argument("--methods", type=options.positive, default=15, help="default: %(default)s")

    command = add("ablate", _ablate, *searching, options.add_judge)
    options.add_set(command, "ablation")
    command.add_argument(
        "names", nargs="*", default=_TECHNIQUES, metavar="NAME", help=f"default: {' '.join(_TECHNIQUES)}"
    )
    command.add_argument("--out", type=options.folder, help="default: build/bench/ablate-BUDGET")

    command = add("fixed-costs", _fixed_costs, options.add_joulegate)
    command.add_argument("--repeats", type=options.positive, default=3, help="default: %(default)s")

    command = add("shuffle", _shuffle, _add_results, options.add_classes)
    command.add_argument("java_homes", type=options.folder, nargs="+", metavar="JAVA_HOME")
    command.add_argument("--seed", type=options.natural, default=1, help="whose suites; default: %(default)s")
    command.add_argument("--runs", type=options.positive, default=20, help="default: %(default)s")

    command = add("differences", _differences, options.add_joulegate, options.add_judge)
    command.add_argument("--budget", default="5s", help="for each variant; default: %(default)s")
    command.add_argument("--jobs", type=options.positive, default=1, help="default: %(default)s")

    command = add("policy", _policy, options.add_joulegate, options.add_judge)
    command.add_argument(
        "runs",
        nargs="*",
        default=_POLICY_RUNS,
        metavar="POLICY:JOULES",
        help=f"default: {' '.join(_POLICY_RUNS)}",
    )
    command.add_argument("--count", type=options.positive, default=30, help="classes; default: %(default)s")
    command.add_argument(
        "--draw", type=options.positive, default=2, help="the policy was tuned on 1; default: 2"
    )
    command.add_argument("--jobs", type=options.positive, default=1, help="default: %(default)s")
    command.add_argument(
        "--out", type=options.folder, default=options.BUILD / "bench/policy", help="it resumes there"
    )

    command = add("sample", _sample, _add_results)
    command.add_argument("--count", type=options.positive, default=30, help="default: %(default)s")
    command.add_argument("--seed", type=options.natural, default=1, help="whose suites; default: %(default)s")

    command = add("plot", _plot)
    command.add_argument("results", type=Path, nargs="+", help="results.csv files, or their folders")
    command.add_argument("--svg", type=Path, required=True, help="the file to write")

    command = add("draw", _draw, options.add_judge)
    command.add_argument("--set", choices=_DRAWS, default="held-out", help="default: %(default)s")

    command = add("fetch", _fetch, options.add_judge)
    command.add_argument("--peer", action="store_true", help="EvoSuite too")
    return parser


def _add_results(parser: ArgumentParser) -> None:
    parser.add_argument("out", type=options.folder, metavar="FOLDER", help="the output folder of a run")


def _run(arguments: Namespace) -> None:
    """Generate, judge, and print the table."""
    out, generator, trials = _plan(arguments)
    _advance(arguments, trials, dataclasses.replace(_judging(arguments), generator=generator))
    _report(out, trials)


def _generate(arguments: Namespace) -> None:
    """Only generate."""
    out, generator, trials = _plan(arguments)
    _advance(arguments, trials, runner.Steps(generator))
    _write_rows(out)
    print(f"Next: bench/coverage judge {out}")


def _judge(arguments: Namespace) -> None:
    """Judge what a folder holds, and print the table."""
    trials = _existing(arguments.out, arguments.classes)
    runner.run(trials, _judging(arguments), arguments.jobs, arguments.redo)
    _report(arguments.out, trials)


def _table(arguments: Namespace) -> None:
    """Print the table for what has been judged so far."""
    _report(arguments.out, _existing(arguments.out, arguments.classes))


def _gaps(arguments: Namespace) -> None:
    """Show the uncovered branches and surviving mutants of one class."""
    trials = _existing(arguments.out, [arguments.id])
    if len({trial.subject for trial in trials}) > 1:
        raise BenchError(f"'{arguments.id}' matches several classes. Give a whole id.")
    trial = trials[0] if arguments.seed is None else dataclasses.replace(trials[0], seed=arguments.seed)
    print(gaps.show(trial, arguments.methods))


def _ablate(arguments: Namespace) -> None:
    """Compare branch coverage with each named technique turned off."""
    out = arguments.out or options.BUILD / "bench" / f"ablate-{arguments.budget}"
    baseline = options.joulegate(arguments, out, arguments.budget)
    judging = tools.prepare(arguments.judge_java_home)
    variants = {}
    for without in ["", *arguments.names]:
        label = f"without {without}" if without else "default"
        folder = out / label.replace(" ", "-").replace(",", "+")
        trials = _trials(arguments, folder)
        steps = runner.Steps(dataclasses.replace(baseline, without=without), judging)
        runner.run(trials, steps, arguments.jobs, arguments.redo)
        _write_rows(folder)
        variants[label] = results.rows_of(trials)
    print(tables.ablation(variants))


def _fixed_costs(arguments: Namespace) -> None:
    """Measure a class of three methods, alone and in a batch of 50."""
    with tempfile.TemporaryDirectory() as scratch:
        generator = options.joulegate(arguments, Path(scratch), budget="")
        print(fixed_costs.measure(generator, Path(scratch), arguments.repeats))


def _shuffle(arguments: Namespace) -> None:
    """Run a folder's suites together, in shuffled orders, on several JDKs, time zones and locales."""
    trials = [trial for trial in _existing(arguments.out, arguments.classes) if trial.seed == arguments.seed]
    if not shuffled.measure(trials, arguments.java_homes, arguments.runs):
        raise BenchError("Some tests failed.")


def _differences(arguments: Namespace) -> None:
    """Count the mutants and refactorings for which an input that differs is reported."""
    with tempfile.TemporaryDirectory() as scratch:
        generator = options.joulegate(arguments, Path(scratch), arguments.budget)
        differences.measure(generator, tools.prepare(arguments.judge_java_home), arguments.jobs)


def _policy(arguments: Namespace) -> None:
    """Compare the budget policies on a mixed set of classes, with a noisy neighbour."""
    generator = options.joulegate(arguments, arguments.out, budget="")
    judging = tools.prepare(arguments.judge_java_home)
    print(
        policy.compare(
            generator, judging, arguments.runs, arguments.count, arguments.draw, arguments.out, arguments.jobs
        )
    )


def _sample(arguments: Namespace) -> None:
    """Print tests drawn by seed from a folder's suites, to be read and scored."""
    tests = {}
    for trial in _existing(arguments.out, []):
        if trial.seed == arguments.seed:
            for test in written_tests.read(trial.tests.rglob("*.java")):
                tests[f"{trial.subject.id} {test.name}"] = test.text
    for name in subjects.draw(tests, arguments.count):
        print(f"// {name}\n{tests[name]}\n")


def _plot(arguments: Namespace) -> None:
    """Draw mean coverage against CPU-seconds."""
    rows = [row for path in arguments.results for row in results.read_csv(path)]
    write_atomically(arguments.svg, plot.svg(plot.series_of(rows)))


def _draw(arguments: Namespace) -> None:
    """Repeat the draw of a set's classes."""
    print(_DRAWS[arguments.set](tools.prepare(arguments.judge_java_home)))


def _fetch(arguments: Namespace) -> None:
    """Download every library, its sources and the judges, so that later runs need no network."""
    tools.prepare(arguments.judge_java_home)
    for subject in _known_subjects():
        print(f"{subject.id}: {subject.jar().name}, {subject.sources_jar().name}", flush=True)
    if arguments.peer:
        print(f"{PEER}: {peer_jar().name}")


def _plan(arguments: Namespace) -> tuple[Path, Generator, list[Trial]]:
    name = [PEER if arguments.peer_java_home else "", arguments.set, arguments.budget]
    name += ["without", *options.words(arguments.without)] if arguments.without else []
    out = arguments.out or options.BUILD / "bench" / "-".join(filter(None, name))
    trials = _trials(arguments, out)
    if arguments.peer_java_home:
        return out, EvoSuite(arguments.peer_java_home, arguments.budget), trials
    return out, options.joulegate(arguments, out, arguments.budget, arguments.without), trials


def _advance(arguments: Namespace, trials: list[Trial], steps: runner.Steps) -> None:
    with noise.neighbour(duty=0.8) if arguments.neighbour else contextlib.nullcontext():
        runner.run(trials, steps, arguments.jobs, arguments.redo)


def _trials(arguments: Namespace, out: Path) -> list[Trial]:
    chosen = subjects.select(subjects.load(arguments.set), arguments.classes)
    return [Trial(subject, seed, out) for seed in arguments.seeds for subject in chosen]


def _judging(arguments: Namespace) -> runner.Steps:
    mutation = MutationSettings(arguments.mutant_limit, arguments.mutant_timeout)
    judging = tools.prepare(arguments.judge_java_home)
    return runner.Steps(tools=judging, mutation=None if arguments.no_mutation else mutation)


def _known_subjects() -> list[Subject]:
    listed = [subject for name in ("sbst2018", "held-out", "applications") for subject in subjects.load(name)]
    return [*listed, subjects.TOKEN_QUEUE]


def _existing(out: Path, patterns: list[str]) -> list[Trial]:
    trials = trials_in(out, subjects.select(_known_subjects(), patterns))
    if not trials:
        raise BenchError(f"{out} holds no such results. Give the output folder of `bench/coverage run`.")
    return trials


def _write_rows(out: Path) -> None:
    results.write_csv(out / results.CSV_NAME, results.rows_of(trials_in(out, _known_subjects())))


def _report(out: Path, trials: list[Trial]) -> None:
    rows = results.rows_of(trials)
    if not rows:
        raise BenchError(f"Nothing there has been judged. Run `bench/coverage judge {out}`.")
    _write_rows(out)
    print(tables.comparison(rows, _known_subjects()))
    if len(rows) < len(trials):
        print(f"\nLeft out, as not judged yet: {len(trials) - len(rows)} runs.")
    print(f"\nRows: {out / results.CSV_NAME}")
