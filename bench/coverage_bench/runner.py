"""Takes trials through generating and judging. A step whose record exists is not done again."""

import shutil
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass

from benchlib import BenchError, maven, process

from coverage_bench import judge, results
from coverage_bench.generators import Generator, Setup
from coverage_bench.records import Coverage, Generation, Mutation, Trial
from coverage_bench.tools import Tools


@dataclass(frozen=True)
class Steps:
    generator: Generator | None = None
    tools: Tools | None = None  # None: do not judge
    mutation: judge.MutationSettings | None = None


def run(trials: Sequence[Trial], steps: Steps, jobs: int = 1, redo: bool = False) -> None:
    process.require_confinement()
    if redo:
        for trial in trials:
            _forget(trial, steps)
    if steps.generator:
        _refuse_to_mix(trials, steps.generator.setup)
    for trial in trials:
        trial.subject.class_path()  # Maven runs here, not from several threads at once
    pool = ThreadPoolExecutor(jobs)
    try:
        pending = {pool.submit(_advance, trial, steps): trial for trial in trials}
        for count, future in enumerate(as_completed(pending), start=1):
            if future.result():
                _say(f"[{count}/{len(trials)}] {_progress(pending[future])}")
    except KeyboardInterrupt:
        _say("Finishing the trials under way. The same command resumes.")
        raise
    finally:
        pool.shutdown(cancel_futures=True)


def _forget(trial: Trial, steps: Steps) -> None:
    if steps.generator:
        shutil.rmtree(trial.folder, ignore_errors=True)
    else:
        trial.forget(Mutation)
        trial.forget(Coverage)


def _refuse_to_mix(trials: Sequence[Trial], setup: Setup) -> None:
    for trial in trials:
        earlier = trial.load(Generation)
        if earlier and Setup.of(earlier) != setup:
            raise BenchError(
                f"{trial.folder} was made by {Setup.of(earlier)}, not {setup}. Add --redo to replace it, or "
                f"choose another --out. To resume, give --binary the copy under {trial.results / 'bin'}."
            )


def _advance(trial: Trial, steps: Steps) -> bool:
    """Returns whether there was anything to do."""
    worked = False
    if steps.generator and not trial.load(Generation):
        shutil.rmtree(trial.folder, ignore_errors=True)  # joulegate would refresh a suite left there
        trial.folder.mkdir(parents=True)
        trial.class_path_file.write_text(maven.joined(trial.subject.class_path()) + "\n")
        trial.save(steps.generator.generate(trial))
        worked = True
    if not steps.tools:
        return worked
    coverage = trial.load(Coverage)
    if not coverage:
        coverage = judge.measure_coverage(trial, steps.tools)
        trial.save(coverage)
        worked = True
    earlier = trial.load(Mutation)
    done_with = judge.MutationSettings(earlier.limit, earlier.timeout_ms) if earlier else None
    if steps.mutation and steps.mutation != done_with:
        trial.save(judge.measure_mutation(trial, coverage, steps.tools, steps.mutation))
        worked = True
    return worked


def _progress(trial: Trial) -> str:
    parts = []
    if generation := trial.load(Generation):
        parts.append(f"{generation.status} in {generation.cpu_seconds:.1f} CPU-s")
    if row := results.row_of(trial):
        parts.append(f"{row.branches_covered}/{row.branches} branches")
        parts.append(f"{row.mutants_detected}/{row.mutants} mutants" if row.mutation_judged else "")
        parts.append(row.problem)
    return f"{trial}: {', '.join(filter(None, parts))}"


def _say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)
