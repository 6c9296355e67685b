"""`check` on applications whose tests start their framework."""

import shutil

from example import commit
from maven_example import MavenExampleTest, coordinates, dependency

POM = """<project>
  <modelVersion>4.0.0</modelVersion>{parent}
  <groupId>com.example</groupId><artifactId>fees</artifactId><version>1</version>
  <properties>
    <maven.compiler.release>17</maven.compiler.release><jdk.version>17</jdk.version>
    <release.version>17</release.version><project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
  </properties>
  <dependencyManagement><dependencies>{managed}</dependencies></dependencyManagement>
  <dependencies>{dependencies}</dependencies>
  <build><plugins>{plugins}</plugins></build>
</project>
"""
FEES = """package fees;
@jakarta.inject.Singleton
public class Fees {
  public long total(int parcels) {
    long sum = 0;
    for (int parcel = 0; parcel < parcels; parcel++) sum += of(parcel);
    return sum;
  }
  private long of(int parcel) { return 990 + parcel % 7; }
}
"""
SLOW_FEE = "long fee = 0; for (int i = 0; i < 3000; i++) fee = 990 + (fee * 7 + parcel) % 7; return fee;"
FEES_TEST = """package fees;
import static org.junit.jupiter.api.Assertions.assertTrue;
@{annotation}
class {name} {{
  @jakarta.inject.Inject Fees fees;
  @org.junit.jupiter.api.Test void areCharged() {{ assertTrue(fees.total(20_000) > 0); }}
}}
"""
SOURCE = "src/main/java/fees/Fees.java"


def for_tests(name: str) -> str:
    return dependency(name).replace("</dependency>", "<scope>test</scope></dependency>")


class FrameworksTest(MavenExampleTest):
    def start_project(self, pom: str, annotation: str) -> None:
        shutil.rmtree(self.origin / "src")
        self.write({"pom.xml": pom, SOURCE: FEES})
        for name in ("FeesTest", "MoreFeesTest"):
            self.write(
                {f"src/test/java/fees/{name}.java": FEES_TEST.format(annotation=annotation, name=name)}
            )
        commit(self.origin)

    def assert_judged_by_its_tests(self) -> None:
        self.edit(SOURCE, "990", "1290")
        report = self.check()
        self.assert_tests_as_in_maven(report)
        self.assertEqual(report["coverage"]["head"]["classes"]["fees.Fees"]["line"], 1)
        self.assertEqual(report["energy"]["counted"]["tests"], 2)

        self.edit(SOURCE, "return 1290 + parcel % 7;", SLOW_FEE)
        report = self.check(exit_code=1)
        self.assertTrue(report["reasons"][0].startswith("`Fees.of` makes"), report["reasons"])
        timed = [part["scope"]["name"] for part in report["energy"]["parts"] if part["pairs"] > 0]
        self.assertIn("fees.FeesTest", timed)

    def test_quarkus(self) -> None:
        bom = coordinates("io.quarkus:quarkus-bom:3.33.2") + "<type>pom</type><scope>import</scope>"
        goals = "<goal>generate-code</goal><goal>generate-code-tests</goal>"
        quarkus = coordinates("io.quarkus:quarkus-maven-plugin:3.33.2")
        quarkus += "<extensions>true</extensions>"
        quarkus += f"<executions><execution><goals>{goals}</goals></execution></executions>"
        logging = "<java.util.logging.manager>org.jboss.logmanager.LogManager</java.util.logging.manager>"
        surefire = coordinates("org.apache.maven.plugins:maven-surefire-plugin:3.5.4")
        surefire += (
            f"<configuration><systemPropertyVariables>{logging}</systemPropertyVariables></configuration>"
        )
        compiler = coordinates("org.apache.maven.plugins:maven-compiler-plugin:3.13.0")
        pom = POM.format(
            parent="",
            managed=f"<dependency>{bom}</dependency>",
            dependencies=dependency("io.quarkus:quarkus-arc") + for_tests("io.quarkus:quarkus-junit"),
            plugins="".join(f"<plugin>{each}</plugin>" for each in (quarkus, surefire, compiler)),
        )
        self.start_project(pom, "io.quarkus.test.junit.QuarkusTest")
        self.assert_judged_by_its_tests()

    def test_micronaut(self) -> None:
        pom = POM.format(
            parent=f"<parent>{coordinates('io.micronaut.platform:micronaut-parent:4.10.8')}</parent>",
            managed="",
            dependencies=dependency("io.micronaut:micronaut-context")
            + for_tests("io.micronaut.test:micronaut-test-junit5")
            + for_tests("org.junit.jupiter:junit-jupiter-engine"),
            plugins="",
        )
        self.start_project(pom, "io.micronaut.test.extensions.junit5.annotation.MicronautTest")
        self.assert_judged_by_its_tests()
