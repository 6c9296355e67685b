"""Fails if one of the given sources includes a header from a layer above its own."""

import re
import sys
from pathlib import Path, PurePosixPath

ROOT = Path(__file__).resolve().parent.parent

# Bottom to top. The top-level layers are read from CMakeLists.txt.
GENERATOR_LAYERS = ["testcase", "goals", "executor", "search", "junit", "suite", "costs", "worker"]


def rank(path: PurePosixPath, layers: list[str]) -> tuple[int, int] | None:
    """The height of a path below src/, or None if it lies in no known layer."""
    folders = path.parts[:-1]
    if not folders or folders[0] not in layers or ".." in folders:
        return None
    if folders[0] != "generator" or len(folders) == 1:
        return layers.index(folders[0]), -1
    if folders[1] not in GENERATOR_LAYERS:
        return None
    return layers.index("generator"), GENERATOR_LAYERS.index(folders[1])


def problems(source: PurePosixPath, layers: list[str]) -> list[str]:
    own = rank(source.relative_to("src"), layers)
    if own is None:
        return [f"{source}: its folder is not a layer. Add it to CMakeLists.txt or {Path(__file__).name}."]
    found = []
    for number, line in enumerate((ROOT / source).read_text(encoding="utf-8").splitlines(), start=1):
        if include := re.match(r'\s*#\s*include\s*"([^"]+)(?<!\.inc)"', line):  # .inc: made by the build
            other = rank(PurePosixPath(include[1]), layers)
            if other is None:
                found.append(f"{source}:{number}: write {include[1]} as a path from src/.")
            elif other > own:
                found.append(f"{source}:{number}: {include[1]} is in a higher layer. Move shared code down.")
    return found


def main() -> int:
    layers = re.findall(r"^add_layer\((\w+)", (ROOT / "CMakeLists.txt").read_text(), re.MULTILINE)
    sources = [path for path in map(PurePosixPath, sys.argv[1:]) if path.parts[0] == "src"]
    found = [line for source in sources if source.name != "main.cpp" for line in problems(source, layers)]
    for line in found:
        print(line, file=sys.stderr)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
