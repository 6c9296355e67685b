"""Puts a part of one release's source file into another's."""

import difflib
import re

from benchlib import BenchError

_ENTRY = re.compile(r"([^#@]+)(?:([#@])(.+))?")
_METHOD = re.compile(
    r"^( {2}| {4})(?:@Override )?(?:public|protected|private|static)[^\n=;]*\([^{;]*\{", re.MULTILINE
)


def path_of(entry: str) -> str:
    return _parts(entry)[0]


def apply(entry: str, text: str, donor: str) -> str:
    """`entry` is PATH for all of `donor`, PATH#REGEX for some methods, or PATH@REGEX for some edits."""
    _, mark, pattern = _parts(entry)
    if not mark or text == donor:
        return donor
    result = (_with_methods if mark == "#" else _with_edits)(text, donor, pattern)
    if result is None:
        raise BenchError(f"Nothing matches {entry}. Mend the case's files.")
    return result


def _parts(entry: str) -> tuple[str, str, str]:
    match = _ENTRY.fullmatch(entry)
    if not match:
        raise BenchError(f"'{entry}' is none of PATH, PATH#REGEX and PATH@REGEX.")
    return match[1], match[2] or "", match[3] or ""


def _with_methods(text: str, donor: str, pattern: str) -> str | None:
    old, new = _methods(text, pattern), _methods(donor, pattern)
    shared = sorted(old.keys() & new.keys(), key=lambda key: old[key].start, reverse=True)
    for key in shared:
        text = text[: old[key].start] + donor[new[key]] + text[old[key].stop :]
    return text if shared else None


def _methods(text: str, pattern: str) -> dict[str, slice]:
    """Those whose first line matches, by their declaration without `final` and annotations."""
    found = {}
    for match in _METHOD.finditer(text):
        if re.search(pattern, match[0].partition("\n")[0]):
            closing = f"\n{match[1]}}}"
            end = text.index(closing, match.end()) + len(closing)
            found[re.sub(r"\bfinal\b|@\w+|\s", "", match[0])] = slice(match.start(), end)
    return found


def _with_edits(text: str, donor: str, pattern: str) -> str | None:
    """Takes each run of differing lines in which a line of either side matches."""
    old, new = text.splitlines(keepends=True), donor.splitlines(keepends=True)
    lines = []
    for _, start, end, new_start, new_end in difflib.SequenceMatcher(None, old, new, False).get_opcodes():
        kept, offered = old[start:end], new[new_start:new_end]
        lines += offered if any(re.search(pattern, line) for line in kept + offered) else kept
    return "".join(lines) if lines != old else None
