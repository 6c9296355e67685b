"""The command line of bench/regressions."""

import argparse
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchlib import BenchError, history

from regression_bench import cases, ratios, repository, table
from regression_bench.cases import Case
from regression_bench.checks import Checker


def _run(selected: list[Case], options: argparse.Namespace) -> int:
    checker = Checker(options.joulegate, options.out)
    changes = cases.changes(selected, options.direction)
    results: table.Results = []
    print(table.HEADER, flush=True)
    with ThreadPoolExecutor(options.jobs) as pool:
        for change, result in zip(changes, pool.map(checker.result, changes), strict=True):
            print(table.row(change, result), flush=True)
            results.append((change, result))
    print("", *table.totals(results), sep="\n")
    return 3 if any(result.error for _, result in results) else 0


def _make(selected: list[Case], options: argparse.Namespace) -> int:
    for change in cases.changes(selected, options.direction):
        root = change.folder(options.out) / "repository"
        repository.make(change, root)
        print(f"{root}:{history.run(root, 'git', 'diff', '--shortstat', 'main')}", end="", flush=True)
    return 0


def _ratios(selected: list[Case], options: argparse.Namespace) -> int:
    print(ratios.HEADER, flush=True)
    for case in selected:
        print(ratios.row(case, ratios.measure(case, options.out)), flush=True)
    return 0


_COMMANDS = {"run": _run, "make": _make, "ratios": _ratios}


def _absolute(text: str) -> Path:
    return Path(text).resolve()


def _parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description="Runs the gate on real fixes of slow code, undone and redone."
    )
    add = parser.add_argument
    add(
        "command",
        nargs="?",
        choices=_COMMANDS,
        default="run",
        help="run the checks (the default), only make the repositories, or measure the true ratios",
    )
    add("--only", type=lambda text: text.split(","), default=[], metavar="NAME,...", help="only these cases")
    add("--set", choices=cases.SETS, help="only this set of cases")
    add("--direction", choices=[*cases.DIRECTIONS, "both"], default="both", help="default: both")
    add("--jobs", type=int, default=1, metavar="N", help="checks at a time (default: 1)")
    add("--joulegate", type=_absolute, default=history.ROOT / "build/joulegate", metavar="BINARY")
    add(
        "--out",
        type=_absolute,
        default=history.ROOT / "build/regressions",
        metavar="FOLDER",
        help="keeps the repositories and reports, and resumes from them (default: build/regressions)",
    )
    options = parser.parse_args()
    if options.jobs < 1:
        parser.error("--jobs must be 1 or more")
    return options


def main() -> int:
    options = _parse()
    try:
        return _COMMANDS[options.command](cases.load(options.set, options.only), options)
    except (BenchError, OSError) as error:
        print(f"regressions: {error}", file=sys.stderr)
        return 3
