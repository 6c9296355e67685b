"""The frame of a benchmark that works in one folder and says whether its checks hold."""

import argparse
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from benchlib import BenchError, history


def parser(description: str) -> argparse.ArgumentParser:
    made = argparse.ArgumentParser(description=description)
    made.add_argument(
        "--joulegate", type=lambda path: Path(path).resolve(), default=history.ROOT / "build/joulegate"
    )
    made.add_argument("--keep", type=Path, metavar="NEW_FOLDER", help="work here, and leave the files")
    return made


def run_checks(
    arguments: argparse.ArgumentParser, measure: Callable[[argparse.Namespace, Path], bool]
) -> int:
    options = arguments.parse_args()
    try:
        with tempfile.TemporaryDirectory() as scratch:
            if options.keep:
                options.keep.mkdir(parents=True)
            holds = measure(options, (options.keep or Path(scratch)).resolve())
    except (BenchError, OSError) as error:
        print(f"{arguments.prog}: {error}", file=sys.stderr)
        return 3
    print("all checks hold" if holds else "a check FAILED")
    return 0 if holds else 1
