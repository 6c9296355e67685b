"""Results as Markdown tables, which also read well in a terminal."""

from collections.abc import Mapping, Sequence
from statistics import fmean

from coverage_bench import tools
from coverage_bench.generators import PEER, Setup, budget_seconds
from coverage_bench.results import Row, by_class, mean, mean_mutation
from coverage_bench.subjects import HALVES, Subject

_PUBLISHED = {
    "evosuite_10s_branch": "Evo 10s",
    "evosuite_60s_branch": "Evo 60s",
    "evosuite_240s_branch": "Evo 240s",
    "randoop_240s_branch": "Randoop 240s",
    "evosuite_240s_mutation": "Evo 240s mut.",
}
_PUBLISHED_NOTE = (
    "Evo (EvoSuite) and Randoop: the SBST 2018 competition's figures, branch unless marked mut. It built "
    "four of its six libraries from snapshots; these are the nearest releases."
)
_BUDGET_TOLERANCE = 1.1


def markdown(header: Sequence[str], body: Sequence[Sequence[str]], text_columns: int = 1) -> str:
    widths = [max(3, *map(len, column)) for column in zip(header, *body, strict=True)]
    rule = ["-" * width if i < text_columns else "-" * (width - 1) + ":" for i, width in enumerate(widths)]

    def line(cells: Sequence[str]) -> str:
        padded = (c.ljust(widths[i]) if i < text_columns else c.rjust(widths[i]) for i, c in enumerate(cells))
        return f"| {' | '.join(padded)} |"

    return "\n".join(map(line, [header, rule, *body]))


def comparison(rows: Sequence[Row], subjects: Sequence[Subject]) -> str:
    """Each class beside the published result, then the means, the problems and the rules."""
    groups = by_class(rows)
    shown = [subject for subject in subjects if subject.id in groups]
    columns = [column for column in _PUBLISHED if all(column in subject.published for subject in shown)]

    def cells(of: Sequence[Row], among: Sequence[Subject]) -> list[str]:
        mutation = mean_mutation(of)
        return [
            f"{mean(of, lambda row: row.branch):.1f}",
            "-" if mutation is None else f"{mutation:.1f}",
            *(f"{fmean(subject.published[column] for subject in among):.1f}" for column in columns),
            f"{mean(of, lambda row: row.tests_run):.0f}",
            f"{mean(of, lambda row: row.evaluations):,.0f}",
            f"{mean(of, lambda row: row.cpu_seconds):.1f}",
            f"{mean(of, lambda row: row.peak_megabytes):.0f}",
        ]

    header = ["Id", "Class", "Branch", "Mutation", *(_PUBLISHED[column] for column in columns)]
    header += ["Tests", "Evaluations", "CPU s", "Peak MB"]
    body = [[each.id, each.name.rpartition(".")[2], *cells(groups[each.id], [each])] for each in shown]
    body.append(["Mean", f"of {len(shown)}", *cells(rows, shown)])
    notes = [*_summary(rows), *_rules(rows), *([_PUBLISHED_NOTE] if columns else [])]
    parts = [
        _setups(rows),
        markdown(header, body, 2),
        _halves(rows),
        "\n".join(f"- {note}" for note in notes),
        problems(rows),
    ]
    return "\n\n".join(filter(None, parts))


def ablation(variants: Mapping[str, Sequence[Row]]) -> str:
    """Branch coverage under each variant. The first is the baseline."""
    groups = [by_class(rows) for rows in variants.values()]
    body = [
        [id_, *(f"{mean(group[id_], lambda row: row.branch):.1f}" for group in groups)] for id_ in groups[0]
    ]
    means = [mean(rows, lambda row: row.branch) for rows in variants.values()]
    body.append(["Mean", *(f"{value:.1f}" for value in means)])
    body.append(["Change", "", *(f"{value - means[0]:+.1f}" for value in means[1:])])
    everything = [row for rows in variants.values() for row in rows]
    parts = [_setups(everything), markdown(["Branch coverage", *variants], body), problems(everything)]
    return "\n\n".join(filter(None, parts))


def problems(rows: Sequence[Row]) -> str:
    return "\n".join(
        f"{row.id} seed {row.seed}{f' without {row.without}' if row.without else ''}: {row.problem}"
        for row in rows
        if row.problem
    )


def _halves(rows: Sequence[Row]) -> str:
    """Empty unless the rows are of applications."""
    groups = {half: own for half in HALVES if (own := [row for row in rows if row.half == half])}
    if not groups:
        return ""
    if len(groups) > 1:
        groups["all"] = [row for row in rows if row.half]

    def cells(of: Sequence[Row]) -> list[str]:
        mutation = mean_mutation(of)
        tests = sum(row.tests_run for row in of)
        null_pointers = sum(row.tests_expecting_null_pointer for row in of)
        return [
            str(len(by_class(of))),
            str(sum(row.tests_run == 0 for row in of)),
            f"{mean(of, lambda row: row.branch):.1f}",
            "-" if mutation is None else f"{mutation:.1f}",
            str(tests),
            str(sum(row.tests_failed for row in of)),
            f"{100 * null_pointers / tests:.1f}" if tests else "-",
            f"{mean(of, lambda row: row.cpu_seconds):.1f}",
        ]

    header = ["Half", "Classes", "Runs with no test", "Branch", "Mutation", "Tests", "Failing"]
    header += ["Expect NPE %", "CPU s"]
    return markdown(header, [[half, *cells(of)] for half, of in groups.items()])


def _setups(rows: Sequence[Row]) -> str:
    seeds: dict[Setup, set[int]] = {}
    for row in rows:
        seeds.setdefault(Setup(row.tool, row.build, row.budget, row.without), set()).add(row.seed)
    return "\n".join(f"{setup}, seeds {', '.join(map(str, sorted(used)))}" for setup, used in seeds.items())


def _summary(rows: Sequence[Row]) -> list[str]:
    costliest = max(rows, key=lambda row: row.cpu_seconds)
    largest = max(rows, key=lambda row: row.peak_megabytes)
    limits = [(row, budget_seconds(row.budget)) for row in rows if row.tool != PEER]
    overruns = [row.cpu_seconds > limit * _BUDGET_TOLERANCE for row, limit in limits if limit]
    return [
        f"Runs: {len(rows)}. Without a suite: {sum(row.status != 'generated' for row in rows)}. "
        f"Files that do not compile: {sum(row.uncompilable for row in rows)}. "
        f"Failing tests: {sum(row.tests_failed for row in rows)} of {sum(row.tests_run for row in rows)}. "
        f"Mean line coverage: {mean(rows, lambda row: row.line):.1f}.",
        f"Most CPU: {costliest.cpu_seconds:.1f} s ({costliest.id}). "
        f"Most memory: {largest.peak_megabytes:.0f} MB ({largest.id})."
        + (f" Runs more than 10% over budget: {sum(overruns)}." if overruns else ""),
        f"Judging cost {mean(rows, lambda row: row.jacoco_cpu_seconds):.1f} CPU-s a run for JaCoCo and "
        f"{mean(rows, lambda row: row.pit_cpu_seconds):.1f} for PIT.",
    ]


def _rules(rows: Sequence[Row]) -> list[str]:
    rules = [
        f"Percent of the named class without its nested classes, by JaCoCo {tools.JACOCO_VERSION} on JDK "
        f"{tools.JUDGE_RELEASE}. A class that fails counts as 0."
    ]
    if mutated := [row for row in rows if row.mutation_judged]:
        limits = " or ".join(str(limit or "all") for limit in sorted({row.mutant_limit for row in mutated}))
        rules.append(
            f"PIT {tools.PIT_VERSION}, default mutators, up to {limits} mutants a class, evenly spread. "
            f"Timeouts and crashes are {sum(row.mutants_aborted for row in mutated)} of the "
            f"{sum(row.mutants_detected for row in mutated)} detected."
        )
    return [*rules, f"Artifacts: {', '.join(dict.fromkeys(row.artifact for row in rows))}."]
