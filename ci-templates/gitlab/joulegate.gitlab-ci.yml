# The gate for merge requests. Include it with one of the inputs binary, release or source. For comments, put
# an access token with the scope "api" in the variable GITLAB_TOKEN: masked, but not protected.
# Your other jobs must run in merge request pipelines too, or those pass without them: see docs/ci.md.
spec:
  inputs:
    name:
      description: Of the job. Each project of a repository needs its own
      default: joulegate
    stage:
      default: test
    image:
      description: With the project's JDK, build tool and git, and glibc 2.36 or later
      default: maven:3-eclipse-temurin-21
    directory:
      description: The project's folder in the repository
      default: .
    binary:
      description: A joulegate that the job already has
      default: ""
    release:
      description: The address of a release's tarball
      default: ""
    sha256:
      description: That tarball's checksum
      default: ""
      regex: ^([0-9a-f]{64})?$
    source:
      description: A git URL to build joulegate from, once for each cache
      default: ""
    ref:
      description: Its tag or branch
      default: v0.1.0
    budget:
      description: For writing tests, such as 200J. Default - as in joulegate.toml
      default: ""
    comment:
      description: Default - as in joulegate.toml
      default: ""
      options: ["", always, on-failure, never]
    commit-tests:
      description: Push the tests to the source branch. The token then needs the scope write_repository
      default: "off"
      options: ["off", new, all]
---
"$[[ inputs.name ]]":
  stage: $[[ inputs.stage ]]
  image: $[[ inputs.image ]]
  interruptible: true
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    INPUT_DIRECTORY: $[[ inputs.directory ]]
    INPUT_BINARY: $[[ inputs.binary ]]
    INPUT_RELEASE: $[[ inputs.release ]]
    INPUT_SHA256: $[[ inputs.sha256 ]]
    INPUT_SOURCE: $[[ inputs.source ]]
    INPUT_REF: $[[ inputs.ref ]]
    JOULEGATE_BUDGET: $[[ inputs.budget ]]
    JOULEGATE_COMMENT: $[[ inputs.comment ]]
    JOULEGATE_COMMIT_TESTS: $[[ inputs.commit-tests ]]
    JOULEGATE_ARTIFACT: .joulegate/report
  cache:
    key: $CI_JOB_NAME_SLUG
    when: always
    paths: [.joulegate/tool, .joulegate/state, .joulegate/maven]
  script:
    - |
      own="$CI_PROJECT_DIR/.joulegate"
      scratch="$(mktemp -d)"
      if [ -n "$INPUT_BINARY" ]; then
        joulegate="$INPUT_BINARY"
      elif [ -n "$INPUT_RELEASE" ]; then
        curl --fail --silent --show-error --location --retry 3 --max-time 300 --output "$scratch/release" -- "$INPUT_RELEASE"
        echo "${INPUT_SHA256:?a release needs the input sha256}  $scratch/release" | sha256sum --check
        tar --extract --gzip --strip-components=1 --file "$scratch/release" --directory "$scratch"
        joulegate="$scratch/bin/joulegate"
      else
        git clone --quiet --depth 1 --branch "$INPUT_REF" -- "${INPUT_SOURCE:?give one of the inputs binary, release and source}" "$scratch"
        joulegate="$("$scratch/scripts/provide" "$own/tool")"
      fi
    - export MAVEN_OPTS="-Dmaven.repo.local=$own/maven ${MAVEN_OPTS:-}"
    - '"$joulegate" check -C "$INPUT_DIRECTORY" --report-dir "$own/report" --state-dir "$own/state"'
  artifacts:
    when: always
    expire_in: 30 days
    paths: [.joulegate/report]
    reports:
      junit: .joulegate/report/junit.xml
      metrics: .joulegate/report/metrics.txt
      coverage_report:
        coverage_format: cobertura
        path: .joulegate/report/cobertura.xml
