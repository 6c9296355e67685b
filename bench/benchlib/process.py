"""Runs a command that executes library code, confined, and measures its whole process tree."""

import contextlib
import functools
import os
import select
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from benchlib import BenchError

_SAMPLE_SECONDS = 0.1
_MEGABYTE = 1 << 20
_WRAPPERS = 2  # unshare and confine.py


@dataclass(frozen=True)
class Usage:
    exit_code: int
    timed_out: bool
    cpu_seconds: float
    wall_seconds: float
    peak_megabytes: float  # resident memory, summed over the tree


@functools.cache
def can_confine() -> bool:
    with tempfile.TemporaryDirectory() as folder:
        try:
            trial = subprocess.run([*_confinement(Path(folder)), "true"], capture_output=True, check=False)
        except FileNotFoundError:
            return False
    return trial.returncode == 0


def require_confinement() -> None:
    if not can_confine():
        raise BenchError(
            "Library code runs only in namespaces of its own, and they cannot be made here. It takes Linux "
            "5.12, util-linux, and leave to run `unshare --map-root-user --net --mount --pid --fork true`."
        )


def run(command: Sequence[str | Path], folder: Path, log: Path, timeout: float) -> Usage:
    """The command sees only a loopback of its own, and can write only under `folder`.

    Its working directory, HOME and TMPDIR are a scratch folder that is removed afterwards.
    """
    require_confinement()
    folder = folder.resolve()
    with (
        tempfile.TemporaryDirectory(prefix="scratch-", dir=folder, ignore_cleanup_errors=True) as scratch,
        log.open("wb") as output,
    ):
        child = subprocess.Popen(
            [*_confinement(folder), *command],
            cwd=scratch,
            env=_environment(scratch),
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.STDOUT,
            process_group=0,
        )
        return _usage_of(child, timeout, _WRAPPERS)


def watch(command: Sequence[str | Path], folder: Path, log: Path, timeout: float) -> Usage:
    """Unconfined and in `folder`, for joulegate on a project: it needs Maven, and has its own sandbox."""
    with log.open("wb") as output:
        child = subprocess.Popen(
            command, cwd=folder, stdin=subprocess.DEVNULL, stdout=output, stderr=output, process_group=0
        )
        return _usage_of(child, timeout, 0)


def _usage_of(child: subprocess.Popen[bytes], timeout: float, wrappers: int) -> Usage:
    started = time.monotonic()
    try:
        peak, timed_out = _watch(child.pid, started + timeout, wrappers)
    finally:
        os.killpg(child.pid, signal.SIGKILL)  # not reaped yet, so the id is still ours
        _, status, used = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
    wall_seconds = time.monotonic() - started
    peak = max(peak, used.ru_maxrss * 1024)  # the largest process, even between two samples
    cpu_seconds = wall_seconds if timed_out else used.ru_utime + used.ru_stime  # a killed tree reports none
    return Usage(child.returncode, timed_out, cpu_seconds, wall_seconds, peak / _MEGABYTE)


def failure(usage: Usage, log: Path) -> str:
    """One line on why a command failed."""
    if usage.timed_out:
        return f"stopped after {usage.wall_seconds:.0f} s"
    lines = [line for line in log.read_text(errors="replace").splitlines() if line[:1].strip()]
    return f"exit {usage.exit_code}" + (f": {lines[-1][:200]}" if lines else "")


def _confinement(folder: Path) -> list[str]:
    namespaces = ["--map-root-user", "--net", "--mount", "--pid", "--kill-child", "--mount-proc"]
    script = Path(__file__).with_name("confine.py")
    ends_with_us = ["setpriv", "--pdeathsig", "KILL"]
    return [*ends_with_us, "unshare", *namespaces, sys.executable, "-I", "-S", str(script), str(folder)]


def _environment(scratch: str) -> dict[str, str]:
    settings = {
        name: value
        for name, value in os.environ.items()
        if name == "PATH" or (name.startswith("JOULEGATE_") and "TOKEN" not in name)
    }
    java = f'-Djava.io.tmpdir="{scratch}"'  # a JVM ignores TMPDIR
    return {**settings, "HOME": scratch, "TMPDIR": scratch, "JAVA_TOOL_OPTIONS": java, "LANG": "C.UTF-8"}


def _watch(pid: int, deadline: float, wrappers: int) -> tuple[int, bool]:
    """Waits for the end or the deadline. Returns the peak in bytes, and whether time ran out."""
    peak = 0
    handle = os.pidfd_open(pid)
    try:
        while not select.select([handle], [], [], _SAMPLE_SECONDS)[0]:
            peak = max(peak, _resident_bytes(pid, wrappers))
            if time.monotonic() > deadline:
                return peak, True
    finally:
        os.close(handle)
    return peak, False


def _resident_bytes(pid: int, levels_to_skip: int) -> int:
    total = 0
    with contextlib.suppress(OSError):  # it may end while we look
        if levels_to_skip <= 0:
            total = int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")
        for child in _children(pid):
            total += _resident_bytes(child, levels_to_skip - 1)
    return total


def _children(pid: int) -> Iterator[int]:
    for thread in Path(f"/proc/{pid}/task").iterdir():
        with contextlib.suppress(OSError):
            yield from map(int, (thread / "children").read_text().split())
