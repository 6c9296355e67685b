"""Stands in for `mvn`, so that each state of the project is built once.

usage: cached_maven.py CACHE REAL_MVN ARGUMENTS...
"""

import hashlib
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

_OPTION = "-Djoulegate.description="
_HERE = "BUILD_FOLDER"


def main(cache: Path, command: list[str]) -> int:
    description = next(Path(word.removeprefix(_OPTION)) for word in command if word.startswith(_OPTION))
    sources = b"".join(file.read_bytes() for file in sorted(Path("src").rglob("*.java")))
    entry = cache / hashlib.sha256(sources).hexdigest()
    if entry.exists():
        shutil.copytree(entry / "target", "target")
        description.write_text((entry / "description").read_text().replace(_HERE, str(description.parent)))
        return 0
    exit_code = subprocess.run(command, check=False).returncode
    if exit_code == 0:
        draft = Path(tempfile.mkdtemp(dir=cache))
        shutil.copytree("target", draft / "target")
        (draft / "description").write_text(description.read_text().replace(str(description.parent), _HERE))
        if not entry.exists():
            draft.rename(entry)
    return exit_code


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), sys.argv[2:]))
