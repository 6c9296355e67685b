"""The applications whose classes are benchmarked, and the class path that their tests would have."""

from dataclasses import dataclass
from pathlib import Path

from benchlib import maven

_POMS = Path(__file__).with_name("data") / "applications"


@dataclass(frozen=True)
class Application:
    id: str
    artifact: str

    def class_path(self) -> list[Path]:
        """The application's own jar comes first."""
        return maven.class_path_of_pom(_POMS / f"{self.id.lower()}.xml")


APPLICATIONS = (
    Application("CONDUCTOR", "com.netflix.conductor:conductor-core:3.15.0"),
    Application("DATAFLOW", "org.springframework.cloud:spring-cloud-dataflow-server-core:2.11.5"),
    Application("DOLPHIN", "org.apache.dolphinscheduler:dolphinscheduler-api:2.0.5"),
    Application("MITREID", "org.mitre:openid-connect-server:1.3.4"),
)


def with_artifact(artifact: str) -> Application | None:
    return next((each for each in APPLICATIONS if each.artifact == artifact), None)
