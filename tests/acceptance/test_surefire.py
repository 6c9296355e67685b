"""`check` runs a Maven project's tests as Maven itself does."""

import os
from pathlib import Path
from xml.etree import ElementTree

from example import SHIPPING, commit
from maven_example import MavenExampleTest, dependency, plugin

TESTS = "src/test/java/com/example/shop/"
JUPITER = """package com.example.shop;
import static org.junit.jupiter.api.Assertions.*;
import org.junit.jupiter.api.Test;
"""
MODULE_INFO = """module shop {
  requires org.apache.commons.lang3; // it has a module-info
  requires jsr305; // it is named after its file
  exports com.example.shop;
  uses java.util.function.IntSupplier;
  provides java.util.function.IntSupplier with com.example.shop.Toll;
}
"""
TOLL = """package com.example.shop;
public class Toll implements java.util.function.IntSupplier {
  public int getAsInt() { return Shipping.feeCents(1, true); }
  public static int ofProvider() {
    return java.util.ServiceLoader.load(java.util.function.IntSupplier.class).iterator().next().getAsInt();
  }
}
"""
FIRST_IN_ITS_JVM = """class {name} {{
  @Test void isFirst() {{
    assertNull(System.setProperty("seen", "yes"));
    assertEquals("1", System.getProperty("fork"));
    assertTrue(Shipping.feeCents(1, true) > 0);
  }}
}}
"""
TESTNG_TEST = """package com.example.shop;
import org.testng.annotations.*;
public class Fees {
  @Test @Parameters("cents") public void areCharged(int cents) { assert Shipping.feeCents(cents, true) > 0; }
  @Test(groups = "slow") public void isLeftOut() { assert false; }
}
"""
TESTNG_SUITE = """<!DOCTYPE suite SYSTEM "https://testng.org/testng-1.0.dtd">
<suite name="fees" parallel="methods">
  <parameter name="cents" value="1"/>
  <test name="quick">
    <groups><run><exclude name="slow"/></run></groups>
    <classes><class name="com.example.shop.Fees"/></classes>
  </test>
</suite>
"""


def class_with(name: str, body: str) -> str:
    return f"class {name} {{ @Test void runs() throws Exception {{ {body} }} }}"


class SurefireTest(MavenExampleTest):
    def commit_and_raise_the_fee(self) -> None:
        commit(self.origin)
        self.edit(SHIPPING, "990", "1290")

    def test_maven_4_with_a_toolchain(self) -> None:
        self.use_toolchain()
        self.commit_and_raise_the_fee()
        variables = {"PATH": f"{Path(os.environ['MAVEN_4']).parent}:{os.environ['PATH']}"}
        report = self.check(variables)
        self.assertEqual(report["tests"]["head"]["passed"], 5)
        self.assertNotIn("warnings", report)
        self.assertIn(
            "Apache Maven 4",
            self.apply_and_verify("--show-version", "--toolchains", "jdks.xml", variables=variables),
        )

    def test_surefire_3_6_runs_junit_4_beside_jupiter(self) -> None:
        self.configure_surefire("", "3.6.1")
        self.extend_pom(dependencies=dependency("junit:junit:4.13.2"))
        old = "package com.example.shop; public class OldTest { @org.junit.Test public void runs() {} }"
        self.write({TESTS + "OldTest.java": old})
        self.commit_and_raise_the_fee()
        self.assert_tests_as_in_maven(self.check())
        self.assertIn("OldTest", self.apply_and_verify())

    def make_a_module(self) -> None:
        self.edit("pom.xml", ">8<", ">11<")
        self.extend_pom(
            dependencies=dependency("org.apache.commons:commons-lang3:3.17.0")
            + dependency("com.google.code.findbugs:jsr305:3.0.2")
        )
        self.write(
            {"src/main/java/module-info.java": MODULE_INFO, "src/main/java/com/example/shop/Toll.java": TOLL}
        )

    def test_tests_that_are_part_of_a_module(self) -> None:
        self.make_a_module()
        body = 'assertEquals("shop", getClass().getModule().getName()); assertTrue(Toll.ofProvider() > 0);'
        self.write({TESTS + "TollTest.java": JUPITER + class_with("TollTest", body)})
        self.commit_and_raise_the_fee()
        report = self.check()
        self.assert_tests_as_in_maven(report)
        self.assertIn("counted", report["energy"])
        self.apply_and_verify()

    def test_tests_that_are_a_module_of_their_own(self) -> None:
        self.make_a_module()
        for test in (self.origin / TESTS).iterdir():
            test.unlink()
        body = 'assertEquals("shop", Toll.class.getModule().getName()); assertTrue(Toll.ofProvider() > 0);'
        module = "open module tests { requires shop; requires org.junit.jupiter.api; }"
        header = JUPITER.replace("com.example.shop;", "outside; import com.example.shop.Toll;")
        self.write(
            {
                "src/test/java/module-info.java": module,
                "src/test/java/outside/TollTest.java": header + class_with("TollTest", body),
            }
        )
        self.commit_and_raise_the_fee()
        report = self.check()
        self.assert_tests_as_in_maven(report)
        self.assertIn("another Java module", report["classes"][0]["reason"])

    def test_a_jvm_for_each_class(self) -> None:
        fork = "<systemPropertyVariables><fork>$${surefire.forkNumber}</fork></systemPropertyVariables>"
        self.configure_surefire(f"<forkCount>1</forkCount><reuseForks>false</reuseForks>{fork}")
        for name in ("OneTest", "TwoTest"):
            self.write({f"{TESTS}{name}.java": JUPITER + FIRST_IN_ITS_JVM.format(name=name)})
        self.commit_and_raise_the_fee()
        report = self.check()
        self.assert_tests_as_in_maven(report)
        self.assertIn("counted", report["energy"])

    def test_a_suite_file_of_testng(self) -> None:
        for test in (self.origin / TESTS).iterdir():
            test.unlink()
        self.edit("pom.xml", "org.junit.jupiter", "org.testng")
        self.edit("pom.xml", "junit-jupiter", "testng")
        self.edit("pom.xml", "5.10.2", "7.11.0")
        self.configure_surefire("<suiteXmlFiles><file>testng.xml</file></suiteXmlFiles>")
        unlisted = TESTNG_TEST.replace("Fees", "UnlistedTest")
        self.write(
            {
                "testng.xml": TESTNG_SUITE,
                TESTS + "Fees.java": TESTNG_TEST,
                TESTS + "UnlistedTest.java": unlisted,
            }
        )
        self.commit_and_raise_the_fee()
        report = self.check()
        self.assertEqual(report["tests"]["head"], {"passed": 1, "failed": 0, "skipped": 0})
        self.assertNotIn("unmeasured", report["energy"])

    def test_preview_features(self) -> None:
        self.edit("pom.xml", ">8<", ">21<")
        self.edit(
            "pom.xml",
            "<properties>",
            "<properties><maven.compiler.enablePreview>true</maven.compiler.enablePreview>",
        )
        self.configure_surefire("<argLine>--enable-preview</argLine>")
        grade = "package com.example.shop; public class Grade { public static int of(Object mark) { "
        grade += (
            "return switch (mark) { case String _ -> 1; case Integer n when n > 90 -> 2; default -> 3; }; } }"
        )
        self.write({"src/main/java/com/example/shop/Grade.java": grade})
        commit(self.origin)
        self.edit("src/main/java/com/example/shop/Grade.java", "90", "80")
        variables = {"JAVA_HOME": os.environ["TOOLCHAIN"]}
        report = self.check(variables)
        self.assertEqual([each["status"] for each in report["classes"]], ["generated"])
        self.assertNotIn("warnings", report)
        self.assertIn("GradeGeneratedTest", self.apply_and_verify(variables=variables))

    def test_a_copy_for_a_later_release_is_named_and_not_judged(self) -> None:
        later = "<release>17</release><multiReleaseOutput>true</multiReleaseOutput>"
        later += "<compileSourceRoots><root>${basedir}/src/main/java17</root></compileSourceRoots>"
        later = f"<goals><goal>compile</goal></goals><configuration>{later}</configuration>"
        execution = f"<execution><id>17</id>{later}</execution>"
        compiler = "<artifactId>maven-compiler-plugin</artifactId>"
        self.edit("pom.xml", compiler, f"{compiler}<executions>{execution}</executions>")
        copy = SHIPPING.replace("/java/", "/java17/")
        self.write({copy: (self.origin / SHIPPING).read_text()})
        commit(self.origin)
        self.edit(copy, "990", "1290")
        report = self.check()
        self.assertEqual([each["name"] for each in report["changes"]], ["com.example.shop.Shipping"])
        self.assertEqual([each["status"] for each in report["classes"]], ["skipped"])
        self.assertEqual(
            report["energy"]["lost_tests"], ["the copy of com.example.shop.Shipping for Java 17"]
        )

    def test_coverage_is_that_of_the_projects_own_report(self) -> None:
        jacoco = plugin(
            "org.jacoco:jacoco-maven-plugin:0.8.8", "report", "<excludes><e>**/Ship*</e></excludes>", "test"
        )
        agent = "<executions><execution><id>agent</id><goals><goal>prepare-agent</goal></goals></execution>"
        self.extend_pom(jacoco.replace("<executions>", agent))
        # This version of the agent allows it.
        opens = 'Throwable.class.getDeclaredField("detailMessage").setAccessible(true);'
        self.write({TESTS + "OpenTest.java": JUPITER + class_with("OpenTest", opens)})
        self.commit_and_raise_the_fee()
        report = self.check()
        self.assert_tests_as_in_maven(report)
        ours = report["coverage"]["head"]
        theirs = ElementTree.parse(self.origin / "target/site/jacoco/jacoco.xml")
        for kind, name in (("LINE", "lines"), ("BRANCH", "branches")):
            (counter,) = theirs.findall(f"counter[@type='{kind}']")
            covered, missed = int(counter.attrib["covered"]), int(counter.attrib["missed"])
            self.assertEqual((ours[f"{name}_covered"], ours[name]), (covered, covered + missed))
        self.assertNotIn("changed_lines", ours)
