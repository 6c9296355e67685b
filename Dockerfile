# joulegate with a JDK, Maven and git. JAVA_IMAGE must be based on Debian 12, Ubuntu 24.04 or later.
ARG JAVA_IMAGE=maven:3-eclipse-temurin-21

FROM debian:12 AS build
COPY . /source
RUN cp -R "$(dirname "$(/source/scripts/provide /tool)")/.." /joulegate

FROM ${JAVA_IMAGE}
COPY --from=build /joulegate /opt/joulegate
ENV PATH=/opt/joulegate/bin:$PATH
WORKDIR /project
CMD ["joulegate", "--help"]
