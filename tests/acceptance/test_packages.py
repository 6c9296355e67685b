"""The packages run `check` on the example, away from the checkout. test_gitlab builds from a git URL."""

from pathlib import Path

from example import ExampleTest, package, run


class PackagesTest(ExampleTest):
    def check_with(self, prefix: Path) -> None:
        self.propose()
        run(
            self.origin, prefix / "bin/joulegate", "check", "--state-dir", self.scratch / "state", exit_code=1
        )
        self.assert_caught_the_cart(self.origin / ".joulegate/report")
        for path in ("bash-completion/completions/joulegate", "doc/joulegate/NOTICE"):
            self.assertIn("joulegate", (prefix / "share" / path).read_text())

    def test_deb(self) -> None:
        deb = package("*.deb")
        self.assertRegex(run(self.scratch, "dpkg-deb", "--field", deb, "Depends"), r"\bgit\b.*libzip")
        run(self.scratch, "apt-get", "install", "--simulate", "--no-install-recommends", deb)
        run(self.scratch, "dpkg-deb", "--extract", deb, "root")
        self.check_with(self.scratch / "root/usr")

    def test_tarball(self) -> None:
        prefix = self.scratch / "any place"
        prefix.mkdir()
        run(prefix, "tar", "--extract", "--strip-components=1", "--file", package("*.tar.gz"))
        libraries = run(prefix, "ldd", "bin/joulegate").splitlines()
        from_system = {
            line.split()[0].split(".")[0] for line in libraries if "=>" in line and str(prefix) not in line
        }
        self.assertLessEqual(from_system, {"libc", "libgcc_s", "libm", "libresolv", "libstdc++", "libz"})
        self.check_with(prefix)
