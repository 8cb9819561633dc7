"""The default random source for dice."""

import os
import random
from collections.abc import Iterator

BLOCK_BYTES = 4096
WORD_VALUE_COUNT = 2**32


class BlockRandom(random.SystemRandom):
    """A `SystemRandom` that reads `os.urandom` in blocks, to avoid a system call per die."""

    def __init__(self) -> None:
        super().__init__()
        self._words = _generate_random_words()

    def randint(self, a: int, b: int) -> int:
        """Return a uniform integer from `a` to `b` inclusive. Rejection sampling avoids modulo bias."""
        sides = b - a + 1
        rejection_threshold = WORD_VALUE_COUNT - WORD_VALUE_COUNT % sides
        word = next(self._words)
        while word >= rejection_threshold:
            word = next(self._words)
        return a + word % sides


def _generate_random_words() -> Iterator[int]:
    while True:
        yield from memoryview(os.urandom(BLOCK_BYTES)).cast("I")
