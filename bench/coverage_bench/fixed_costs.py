"""What a trivial class costs: alone, and as one of a batch."""

import dataclasses
import tempfile
from pathlib import Path
from statistics import median

from benchlib import BenchError, process

from coverage_bench import tables, tools
from coverage_bench.generators import Joulegate

_BATCH = 50
_SECONDS_EACH = 10  # ample, so that the search ends because it is done and not because of the budget
_SOURCE = """package shop;

public class Account{number} {{
  private int balance;

  public void deposit(int amount) {{
    if (amount <= 0) throw new IllegalArgumentException("amount");
    balance += amount;
  }}

  public boolean withdraw(int amount) {{
    if (amount + {number} > balance) return false;
    balance -= amount + {number};
    return true;
  }}

  public int balance() {{
    return balance;
  }}
}}
"""


def measure(generator: Joulegate, work: Path, repeats: int) -> str:
    sources = [work / f"Account{number}.java" for number in range(1, _BATCH + 1)]
    for number, source in enumerate(sources, start=1):
        source.write_text(_SOURCE.format(number=number))
    tools.javac(generator.java_home, sources, work / "classes")
    names = [f"shop.{source.stem}" for source in sources]

    body = []
    for count, target in ((1, 0.9), (_BATCH, 0.5)):
        sized = dataclasses.replace(generator, budget=f"{_SECONDS_EACH * count}s")
        usages = [_call(sized, names[:count], seed, work) for seed in range(1, repeats + 1)]
        cpu = median(usage.cpu_seconds for usage in usages)
        peak = max(usage.peak_megabytes for usage in usages)
        body.append(
            [str(count), sized.budget, f"{cpu:.2f}", f"{cpu / count:.2f}", f"{target}", f"{peak:.0f}"]
        )
    header = ["Classes", "Budget", "CPU s", "CPU s each", "Target: under", "Peak MB"]
    return f"Classes of three methods in one call, median of {repeats}\n\n{tables.markdown(header, body, 0)}"


def _call(generator: Joulegate, names: list[str], seed: int, work: Path) -> process.Usage:
    folder = Path(tempfile.mkdtemp(dir=work))
    usage, report = generator.call([work / "classes"], names, seed, folder)
    suites = sum(entry["status"] == "generated" for entry in report.get("classes", []))
    if suites != len(names):
        cause = process.failure(usage, folder / "generate.log")
        raise BenchError(
            f"Only {suites} of {len(names)} classes got a suite, so the cost says nothing ({cause})."
        )
    return usage
