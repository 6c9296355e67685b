"""The pull requests: edits of the project in project/, or of Commons CLI."""

from dataclasses import dataclass
from pathlib import Path

from benchlib import BenchError


@dataclass(frozen=True)
class Change:
    name: str
    method: str  # that is edited, and so guilty: "Stock.value"
    edits: tuple[tuple[str, str], ...]  # DOSE stands for the number that scales a regression
    dose: int = 0  # to start calibrating from; 0: it needs no calibration
    release: str = ""  # of Commons CLI, which is then the project

    def apply(self, repository: Path, dose: int) -> None:
        file = min(
            (repository / "src/main").rglob(f"{self.method.split('.')[0]}.java"),
            key=lambda path: len(path.parts),
        )
        text = file.read_text()
        for old, new in self.edits:
            if text.count(old) != 1:
                raise BenchError(f"{file.name} must hold '{old}' once. Mend the change '{self.name}'.")
            text = text.replace(old, new.replace("DOSE", str(dose)))
        file.write_text(text)


CLEAN = (
    Change(
        "extracted method",
        "Stock.value",
        (
            ("price + price * taxPercent / 100", "gross(price, taxPercent)"),
            (
                "  private Stock() {}",
                "  static int gross(int net, int tax) { return net + net * tax / 100; }",
            ),
        ),
    ),
    Change(
        "local variable",
        "Codes.isValid",
        (
            (
                "return CODE.matcher(code).matches();",
                "java.util.regex.Matcher match = CODE.matcher(code); return match.matches();",
            ),
        ),
    ),
    Change("turned condition", "Labels.of", (("count > 1", "!(count < 2)"),)),
    Change(
        "for-each loop",
        "Checksum.of",
        (("int i = 0; i < data.length; i++", "byte item : data"), ("data[i]", "item")),
    ),
    Change(
        "continue, in untested code",
        "Orders.withoutRepeats",
        (("if (seen.add(order)) {", "if (!seen.add(order)) { continue; } else {"),),
    ),
)

CLEAN_AND_REAL = tuple(
    Change(method, method, (edit,), release="1.10.0")
    for method, edit in (
        ("Option.getKey", ("option == null ? longOption : option", "option != null ? option : longOption")),
        ("Util.stripLeadingHyphens", ('str.startsWith("-")', "str.charAt(0) == '-'")),
        (
            "DefaultParser.isLongOption",
            ("pos == -1 ? token : token.substring(0, pos)", "pos < 0 ? token : token.substring(0, pos)"),
        ),
        (
            "CommandLine.hasOption",
            (
                "if (result && option.isDeprecated())",
                "if (option != null && result && option.isDeprecated())",
            ),
        ),
        ("HelpFormatter.rtrim", ("while (pos > 0 && Character", "while (pos >= 1 && Character")),
    )
)

REGRESSIONS = (
    Change(
        "LinkedList.get in a loop",
        "Stock.value",
        (
            (
                "    return sum;",
                "for (int i = 0; i < Math.min(DOSE, prices.size()); i++) {\n"
                "  if (prices.get((i + 60) % prices.size()) == null) { return 0; }\n"
                "}\nreturn sum;",
            ),
        ),
        dose=30,
    ),
    Change(
        "pattern compiled on a call",
        "Codes.isValid",
        (
            ("  private Codes() {}", "  private static int calls;"),
            ("return CODE.", "return ((calls++ & 1023) < DOSE ? Pattern.compile(FORM) : CODE)."),
        ),
        dose=130,
    ),
    Change("allocation only", "Labels.of", (("StringBuilder(32)", "StringBuilder(32 + DOSE)"),), dose=600),
    Change(
        "a loop made a stream",
        "Weights.signature",
        (
            ("  private Weights() {}", "  private static int calls;"),
            (
                "    int sum = 1;",
                "if ((calls++ & 1023) < DOSE) {\n"
                "  return java.util.Arrays.stream(grams)"
                ".reduce(1, (sum, each) -> (sum * 31 + each) % 65_521);\n"
                "}\nint sum = 1;",
            ),
        ),
        dose=500,
    ),
    Change(
        "a contended lock",
        "Scanners.tally",
        (
            ("package depot;", "package depot;\nimport java.util.concurrent.locks.ReentrantLock;"),
            (
                "  private Scanners() {}",
                "  private static final ReentrantLock BELT = new ReentrantLock(true);",
            ),
            ("long sum = 1;", "long sum = 1;\nint handOver = 0;\nBELT.lock();"),
            (
                "% 65_521;",
                "% 65_521;\n"
                "if (parcel == handOver) { BELT.unlock(); BELT.lock(); handOver += 900_000 / DOSE; }",
            ),
            ("    return sum;", "BELT.unlock();\nreturn sum;"),
        ),
        dose=400,
    ),
    Change(
        "unbuffered writes",
        "Export.write",
        (("UTF_8));", "UTF_8));\nif ((row & 1023) < DOSE) { out.flush(); }"),),
        dose=17,
    ),
)

QUADRATIC = Change(
    "quadratic, in untested code", "Orders.withoutRepeats", (("seen.add(order)", "!kept.contains(order)"),)
)

# The loop's steps depend on each other and cost the same, so a dose of 10 is a true +10%.
STEPS = Change(
    "more steps",
    "Checksum.of",
    (
        (
            "    return sum;",
            "long again = sum;\n"
            "for (int i = 0; i < data.length * DOSE / 100; i++) {"
            " again = (again * 31 + data[i]) % 65_521; }\n"
            "return again > 65_521 ? again : sum;",
        ),
    ),
)
