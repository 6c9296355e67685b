"""`check` in the kinds of checkout that runners and newer versions of git make."""

import os
import shutil
from pathlib import Path
from typing import Any

from example import JOULEGATE, SHIPPING, ExampleTest, commit, git, read_report, run

WITH_NEW_GIT = {"PATH": f"{Path(os.environ['NEW_GIT']).parent}:{os.environ['PATH']}"}


class CheckoutsTest(ExampleTest):
    def check(self, folder: Path, base: str, variables: dict[str, str]) -> Any:
        flags = ("--base", base, "--budget", "3000evals", "--state-dir", self.scratch / "state")
        run(folder, JOULEGATE, "check", *flags, variables=variables)
        return read_report(folder / ".joulegate/report")

    def check_sparsely(self, base: str) -> Any:
        """With the commands of actions/checkout, in a job that has no pull request to comment on."""
        clone = self.scratch / f"clone-{base}"
        git(self.scratch, "init", "--quiet", clone)
        git(clone, "remote", "add", "origin", self.origin.as_uri())
        git(clone, "fetch", "--quiet", "--no-tags", "--filter=blob:none", "--depth=1", "origin", "topic")
        git(clone, "sparse-checkout", "set", "shop")
        git(clone, "checkout", "--quiet", "FETCH_HEAD")
        report = self.check(clone / "shop", base, {"GITHUB_REPOSITORY": "acme/shop"})
        self.assertFalse((clone / "site").exists())
        return report

    def test_a_sparse_checkout(self) -> None:
        git(self.origin, "config", "uploadpack.allowFilter", "true")
        (self.origin / "shop").mkdir()
        for name in ("pom.xml", "src"):
            shutil.move(self.origin / name, self.origin / "shop")
        self.write({"site/app.js": "1", "shop/README.md": "1"})
        base = commit(self.origin)
        self.write({"site/app.js": "2", "shop/README.md": "2"})
        documented = commit(self.origin)
        self.assertNotIn("spent", self.check_sparsely(base))

        self.edit("shop/" + SHIPPING, "990", "1290")
        commit(self.origin)
        report = self.check_sparsely(documented)
        self.assertEqual(report["tests"]["base"]["passed"], 5)
        self.assertEqual([each["status"] for each in report["classes"]], ["generated"])

    def test_reftable_with_sha_256_and_an_index_without_a_hash(self) -> None:
        shutil.rmtree(self.origin / ".git")
        for arguments in (
            ("init", "--quiet", "--ref-format=reftable", "--object-format=sha256"),
            ("config", "feature.manyFiles", "true"),
            ("add", "--all"),
            ("-c", "user.name=Test", "-c", "user.email=test@example.org", "commit", "--message", "Start"),
        ):
            run(self.origin, "git", *arguments, variables=WITH_NEW_GIT)
        self.edit(SHIPPING, "990", "1290")
        report = self.check(self.origin, "HEAD", WITH_NEW_GIT)
        self.assertEqual(report["tests"]["base"]["passed"], 5)
        self.assertEqual(len(report["commits"]["base"]), 64)
        run(self.origin, "git", "apply", ".joulegate/report/tests.patch", variables=WITH_NEW_GIT)
