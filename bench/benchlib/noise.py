"""A neighbour that takes a processor and its caches in random bursts."""

import contextlib
import multiprocessing
import random
import time
from collections.abc import Iterator


def _disturb(duty: float) -> None:
    chance = random.Random(1)
    memory = bytearray(32 << 20)
    while True:
        burst = chance.uniform(0.02, 0.6)
        end = time.monotonic() + burst
        while time.monotonic() < end:
            memory.reverse()
        time.sleep(burst * (1 / duty - 1) * chance.uniform(0, 2))


@contextlib.contextmanager
def neighbour(duty: float = 0.3) -> Iterator[None]:
    """`duty` is the share of the time in which it is busy."""
    process = multiprocessing.Process(target=_disturb, args=(duty,), daemon=True)
    process.start()
    try:
        yield
    finally:
        process.kill()
        process.join()
