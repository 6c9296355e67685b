"""The test methods in generated Java files."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

_TEST = re.compile(r"^( +)@Test\b.*?void (\w+).*?^\1}$", re.M | re.S)
_EXPECTS_NULL_POINTER = re.compile(
    r"NullPointerException\.class|catch ?\([\w.]*NullPointerException|assertThatNullPointerException"
)


@dataclass(frozen=True)
class WrittenTest:
    name: str
    text: str

    @property
    def expects_null_pointer(self) -> bool:
        return bool(_EXPECTS_NULL_POINTER.search(self.text))


def read(files: Iterable[Path]) -> list[WrittenTest]:
    texts = (file.read_text(encoding="utf-8", errors="replace") for file in files)
    return [WrittenTest(match[2], match[0]) for text in texts for match in _TEST.finditer(text)]
