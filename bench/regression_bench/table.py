"""The rows and the totals of a run."""

import statistics

from regression_bench.cases import SETS, Change
from regression_bench.checks import Result

Results = list[tuple[Change, Result]]

_ROW = "{:<26} {:<8} {:<11} {:>10}  {:<17} {:<8} {:>6}"
HEADER = _ROW.format("case", "set", "direction", "true ratio", "verdict", "in top 3", "CPU-s")


def row(change: Change, result: Result) -> str:
    case, is_fix = change.case, change.direction == "fix"
    ratio = f"{1 / case.true_ratio:.2g}" if is_fix else f"{case.true_ratio:.1f}"
    verdict = result.verdict + ("" if result.judged or result.error else ", not judged")
    named = "-" if is_fix else "yes" if _names_the_method(change, result) else "no"
    cells = (case.name, case.set_name, change.direction, ratio, verdict, named, f"{result.cpu_seconds:.1f}")
    return f"{_ROW.format(*cells)}  {result.error}".rstrip()


def totals(results: Results) -> list[str]:
    slow = [pair for pair in results if pair[0].direction == "regression" and pair[0].case.must_be_caught]
    groups = {name: [pair for pair in slow if pair[0].case.set_name == name] for name in SETS}
    lines = [_caught(name, group) for name, group in {**groups, "all": slow}.items() if group]
    if fixes := [result for change, result in results if change.direction == "fix"]:
        lines.append(f"Fixes that fail: {sum(fix.verdict == 'fail' for fix in fixes)} of {len(fixes)}")
    if errors := sum(result.verdict == "error" for _, result in results):
        lines.append(f"Checks that ended in an error: {errors} of {len(results)}")
    if costs := [result.cpu_seconds for _, result in results if result.verdict != "error"]:
        lines.append(f"Median CPU-seconds: {statistics.median(costs):.1f}, of {len(costs)} checks")
    return lines


def _names_the_method(change: Change, result: Result) -> bool:
    return any(change.case.is_guilty(name) for name in result.methods[:3])


def _caught(name: str, group: Results) -> str:
    failed = [(change, result) for change, result in group if result.verdict == "fail"]
    named = sum(_names_the_method(change, result) for change, result in failed)
    return (
        f"Twice as slow or more, {name} cases: {len(failed)} of {len(group)} fail "
        f"({len(failed) / len(group):.0%}), and {named} ({named / len(group):.0%}) "
        "also have the guilty method in the top 3"
    )
