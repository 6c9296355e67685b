"""Makes a change's git repository from released jars: the base on `main`, the change checked out."""

import re
import shutil
import zipfile
from fnmatch import fnmatchcase
from pathlib import Path

from benchlib import BenchError, history, maven, projects

from regression_bench import overlay
from regression_bench.cases import Case, Change

_JUNIT = "org.junit.platform:junit-platform-console-standalone:1.10.2"
_BYTES = "latin-1"  # leaves a file's bytes as they are, whatever its encoding
_COMMENT = re.compile(r"/\*.*?\*/|//[^\n]*", re.DOTALL)
_JAVAC = "javac -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC -g -nowarn -proc:none"
_SETTINGS = '[project]\nbuild_command = "sh build.sh"\nclass_path = ["lib/*"]\n'


def make(change: Change, root: Path) -> None:
    """Replaces `root`."""
    case = change.case
    shutil.rmtree(root, ignore_errors=True)
    _add_libraries(case, root / "lib")
    _add_sources(case, root)
    if case.tests:
        _add_tests(case, root)
    base, head = change.versions
    _lay_over(case, base, root)
    ignored = "/build/\n/lib/\n/.joulegate/\n"
    projects.create(
        root, {"build.sh": _script(case, root), "joulegate.toml": _SETTINGS, ".gitignore": ignored}
    )
    history.run(root, "git", "switch", "--quiet", "--create", "change")
    _lay_over(case, head, root)
    history.commit(root, "Change")


def _files(coordinate: str) -> dict[str, bytes]:
    with zipfile.ZipFile(maven.jar(coordinate)) as jar:
        return {
            name: jar.read(name)
            for name in jar.namelist()
            if not name.endswith("/") and not name.startswith(("META-INF/", "module-info."))
        }


def _write(file: Path, content: bytes) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(content)


def _is_compiled(case: Case, source: str) -> bool:
    return any(fnmatchcase(source, f"{case.package}/{pattern}") for pattern in case.compiled)


def _add_libraries(case: Case, folder: Path) -> None:
    folder.mkdir(parents=True)
    for coordinate in [_JUNIT, *case.libraries]:
        shutil.copy(maven.jar(coordinate), folder)
    if case.compiled:
        with zipfile.ZipFile(folder / "rest-of-release.jar", "w") as rest:
            for name, content in _files(f"{case.artifact}:{case.tree}").items():
                if not _is_compiled(case, re.sub(r"(\$[^/]*)?\.class$", ".java", name)):
                    rest.writestr(zipfile.ZipInfo(name), content)


def _add_sources(case: Case, root: Path) -> None:
    for name, content in _files(f"{case.artifact}:{case.tree}:sources").items():
        if not case.compiled or _is_compiled(case, name):
            _write(root / ("src" if name.endswith(".java") else "res") / name, content)


def _add_tests(case: Case, root: Path) -> None:
    """The named test classes, with the helpers and superclasses that they mention, and all resources."""
    files = _files(f"{case.artifact}:{case.tests_version}:test-sources")
    sources = {Path(name) for name in files if name.endswith(".java")}
    kept = {path for path in sources if any(path.match(f"{case.package}/{glob}") for glob in case.tests)}
    if not kept:
        raise BenchError(f"No test matches those of {case.name}. Mend the case's tests.")
    unread = list(kept)
    while unread:
        code = _COMMENT.sub("", files[str(unread.pop())].decode(_BYTES))
        words = set(re.findall(r"\w+", code)) - {"Objects"}  # that is java.util's
        mentioned = [path for path in sources - kept if path.stem in words]
        kept.update(mentioned)
        unread += mentioned
    for name, content in files.items():
        if Path(name) in kept:
            _write(root / "test" / name, content)
        elif Path(name) not in sources:
            _write(root / "src/test/resources" / name, content)


def _lay_over(case: Case, version: str, root: Path) -> None:
    tree, donor = (_files(f"{case.artifact}:{each}:sources") for each in (case.tree, version))
    for entry in case.files:
        path = f"{case.package}/{overlay.path_of(entry)}"
        old, new = (files[path].decode(_BYTES).replace("\r\n", "\n") for files in (tree, donor))
        _write(root / "src" / path, overlay.apply(entry, old, new).encode(_BYTES))


def _script(case: Case, root: Path) -> str:
    javac = f"{_JAVAC} -encoding {case.encoding}"
    steps = {
        "src": f"{javac} -cp 'lib/*' -d build/classes $(find src -name '*.java')",
        "test": f"{javac} -cp 'build/classes:lib/*' -d build/test-classes $(find test -name '*.java')",
        "res": "cp -r res/. build/classes",
        "src/test/resources": "cp -r src/test/resources/. build/test-classes",
    }
    lines = [step for folder, step in steps.items() if (root / folder).is_dir()]
    return "\n".join(["set -e", "mkdir -p build/classes build/test-classes", *lines, ""])
