"""The example as a Maven project whose POM a test extends."""

import os
from collections.abc import Mapping
from typing import Any
from xml.etree import ElementTree

from example import JOULEGATE, ExampleTest, git, read_report, run


def coordinates(text: str) -> str:
    names = ("groupId", "artifactId", "version")
    return "".join(f"<{name}>{value}</{name}>" for name, value in zip(names, text.split(":"), strict=False))


def plugin(name: str, goal: str, configuration: str = "", phase: str = "verify") -> str:
    execution = f"<execution><phase>{phase}</phase><goals><goal>{goal}</goal></goals></execution>"
    settings = f"<configuration>{configuration}</configuration><executions>{execution}</executions>"
    return f"<plugin>{coordinates(name)}{settings}</plugin>"


def dependency(name: str) -> str:
    return f"<dependency>{coordinates(name)}</dependency>"


class MavenExampleTest(ExampleTest):
    def extend_pom(self, plugins: str = "", dependencies: str = "") -> None:
        text = (self.origin / "pom.xml").read_text().replace("</plugins>", plugins + "</plugins>")
        self.write({"pom.xml": text.replace("</dependencies>", dependencies + "</dependencies>")})

    def configure_surefire(self, configuration: str, version: str = "") -> None:
        name = "<artifactId>maven-surefire-plugin</artifactId>"
        before, after = (self.origin / "pom.xml").read_text().split(name)
        own_version, after = after.split("</version>", 1)
        chosen = f"<version>{version}" if version else own_version
        settings = f"{chosen}</version><configuration>{configuration}</configuration>"
        self.write({"pom.xml": before + name + settings + after})

    def use_toolchain(self) -> None:
        """JDK 21, from a file that build_args name."""
        wanted = "<toolchains><jdk><version>21</version></jdk></toolchains>"
        self.extend_pom(
            plugin("org.apache.maven.plugins:maven-toolchains-plugin:3.2.0", "toolchain", wanted, "validate")
        )
        self.edit("pom.xml", ">8<", ">21<")
        home = f"<jdkHome>{os.environ['TOOLCHAIN']}</jdkHome>"
        toolchain = f"<provides><version>21</version></provides><configuration>{home}</configuration>"
        self.write(
            {
                "jdks.xml": f"<toolchains><toolchain><type>jdk</type>{toolchain}</toolchain></toolchains>",
                "joulegate.toml": '[project]\nbuild_args = ["--toolchains", "jdks.xml"]\n',
            }
        )

    def check(self, variables: Mapping[str, str] | None = None, exit_code: int = 0) -> Any:
        flags = ("--base", "HEAD", "--budget", "3000evals", "--state-dir", self.scratch / "state")
        run(self.origin, JOULEGATE, "check", *flags, variables=variables, exit_code=exit_code)
        return read_report(self.origin / ".joulegate/report")

    def apply_and_verify(self, *flags: str, variables: Mapping[str, str] | None = None) -> str:
        git(self.origin, "apply", ".joulegate/report/tests.patch")
        log = run(self.origin, "mvn", "--batch-mode", *flags, "verify", variables=variables)
        self.assertIn("GeneratedTest", log)
        return log

    def assert_tests_as_in_maven(self, report: Any, variables: Mapping[str, str] | None = None) -> None:
        run(self.origin, "mvn", "--batch-mode", "test", variables=variables)
        results = self.origin.glob("target/surefire-reports/TEST-*.xml")
        count = sum(len(ElementTree.parse(file).findall("testcase")) for file in results)
        head = report["tests"]["head"]
        self.assertEqual((head["passed"], head["failed"], head["skipped"]), (count, 0, 0))
        self.assertNotIn("warnings", report)
