"""Tests executed per CPU-second of search, and branches reached, on jsoup's TokenQueue."""

import argparse
import tempfile
from pathlib import Path
from statistics import fmean

from coverage_bench import options, results, runner, tables, tools
from coverage_bench.records import Trial
from coverage_bench.subjects import TOKEN_QUEUE

_TARGET_RATE = 100_000
_TARGET_BRANCHES = 100


def main() -> int:
    parser = argparse.ArgumentParser(prog="bench/throughput", description=__doc__)
    options.add_joulegate(parser)
    options.add_search(parser, budget="5s")
    options.add_judge(parser)
    parser.add_argument("--out", type=options.folder, help="keep the suites and reports in this folder")
    return options.guarded(_measure, parser.parse_args())


def _measure(arguments: argparse.Namespace) -> int:
    with tempfile.TemporaryDirectory() as scratch:
        out = arguments.out or Path(scratch)
        trials = [Trial(TOKEN_QUEUE, seed, out) for seed in arguments.seeds]
        generator = options.joulegate(arguments, out, arguments.budget)
        runner.run(trials, runner.Steps(generator, tools.prepare(arguments.judge_java_home)), redo=True)
        rows = results.rows_of(trials)
    rates = [row.evaluations / row.search_cpu_seconds if row.search_cpu_seconds else 0.0 for row in rows]
    header = ["Seed", "Evaluations", "Search CPU s", "Per CPU-second", "Branches", "CPU s", "Peak MB"]
    body = [
        [
            str(row.seed),
            f"{row.evaluations:,}",
            f"{row.search_cpu_seconds:.2f}",
            f"{rate:,.0f}",
            f"{row.branches_covered}/{row.branches}",
            f"{row.cpu_seconds:.2f}",
            f"{row.peak_megabytes:.0f}",
        ]
        for row, rate in zip(rows, rates, strict=True)
    ]
    print(f"{TOKEN_QUEUE.name} of {TOKEN_QUEUE.artifact}; {generator.setup}\n")
    print(tables.markdown(header, body, 0), end="\n\n")
    problems = tables.problems(rows)
    branches = fmean(row.branches_covered for row in rows)
    met = fmean(rates) >= _TARGET_RATE and branches >= _TARGET_BRANCHES and not problems
    if problems:
        print(problems)
    print(
        f"Mean: {fmean(rates):,.0f} tests a CPU-second (target {_TARGET_RATE:,}) and {branches:.1f} branches "
        f"(target {_TARGET_BRANCHES}): {'met' if met else 'missed'}."
    )
    return 0 if met else 1
