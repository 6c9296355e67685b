# Writes better tests for the whole project, and offers them in one merge request for each module. Include it
# with one of the inputs binary, release or source, and add a pipeline schedule for the default branch.
# Put an access token with the scopes "api" and "write_repository" in the CI/CD variable JOULEGATE_TOKEN, with
# the environment scope "joulegate-nightly", so that the jobs which run the project's code never have it.
spec:
  inputs:
    name:
      description: The start of the jobs' names. Each project of a repository needs its own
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
      description: A joulegate that the image has
      default: ""
    release:
      description: The address of a release's tarball
      default: ""
    sha256:
      description: That tarball's checksum
      default: ""
      regex: ^([0-9a-f]{64})?$
    source:
      description: A git URL to build joulegate from, unless GitHub has a release for the ref
      default: ""
    ref:
      description: Its tag or branch
      default: v0.1.0
    budget:
      description: For all shards together, such as 20kJ. Default - as in joulegate.toml
      default: ""
    shards:
      type: number
      default: 2
---
".$[[ inputs.name ]]-nightly":
  stage: $[[ inputs.stage ]]
  image: $[[ inputs.image ]]
  rules:
    - if: $CI_PIPELINE_SOURCE == "schedule"
  variables:
    INPUT_DIRECTORY: $[[ inputs.directory ]]
    INPUT_BINARY: $[[ inputs.binary ]]
    INPUT_RELEASE: $[[ inputs.release ]]
    INPUT_SHA256: $[[ inputs.sha256 ]]
    INPUT_SOURCE: $[[ inputs.source ]]
    INPUT_REF: $[[ inputs.ref ]]
    JOULEGATE_NIGHTLY_BUDGET: $[[ inputs.budget ]]
  # The last job to finish leaves its state: merge, which has that of all shards, or a shard that ran out of time.
  cache:
    key: $[[ inputs.name ]]-nightly
    when: always
    paths: [.joulegate/tool, .joulegate/state, .joulegate/maven]
  before_script: []

# Sets $joulegate. What it builds goes into the folder $tools.
".$[[ inputs.name ]]-nightly-install":
  script:
    - &install |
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
        case "$INPUT_SOURCE $INPUT_REF" in
          https://github.com/*" v"[0-9]*) published="${INPUT_SOURCE%.git}/releases/download/$INPUT_REF/joulegate-${INPUT_REF#v}-linux-$(uname -m).tar.gz" ;;
          *) published="" ;;
        esac
        joulegate="$(RELEASE_URL="$published" RELEASE_IS_OPTIONAL=true SHA256="" "$scratch/scripts/provide" "$tools")"
      fi

"$[[ inputs.name ]]-regenerate":
  extends: ".$[[ inputs.name ]]-nightly"
  parallel: $[[ inputs.shards ]]
  timeout: 3h # the most that GitLab's hosted runners allow
  variables:
    GIT_DEPTH: "0" # the history says which tests were deleted
    RUNNER_SCRIPT_TIMEOUT: 170m # which leaves time to save the cache
  script:
    - |
      if [ -n "${JOULEGATE_TOKEN:-}" ]; then
        echo "joulegate: the project's code could read JOULEGATE_TOKEN in this job. Limit that variable to the environment joulegate-nightly." >&2
        exit 2
      fi
      tools="$CI_PROJECT_DIR/.joulegate/tool"
    - *install
    - export MAVEN_OPTS="-Dmaven.repo.local=$own/maven ${MAVEN_OPTS:-}"
    - >-
      "$joulegate" regenerate -C "$INPUT_DIRECTORY" --shard "${CI_NODE_INDEX:-1}/${CI_NODE_TOTAL:-1}"
      --report-dir "$own/shards/${CI_NODE_INDEX:-1}" --state-dir "$own/state"
  artifacts:
    when: always
    expire_in: 7 days
    paths: [.joulegate/shards]

# It has the token, so it runs nothing from the cache, which the project's code can write.
"$[[ inputs.name ]]-merge":
  extends: ".$[[ inputs.name ]]-nightly"
  needs: ["$[[ inputs.name ]]-regenerate"]
  environment:
    name: joulegate-nightly
    action: prepare
  services: []
  after_script: []
  script:
    - |
      tools="$(mktemp -d)"
      case "$INPUT_BINARY" in
        "$CI_PROJECT_DIR"/* | [!/]*/*)
          echo "joulegate: this job has a token, so it runs no binary from the project's folder. Name one that the image has, or use the input release." >&2
          exit 2 ;;
      esac
    - *install
    - >-
      "$joulegate" merge "$own"/shards/* -C "$INPUT_DIRECTORY" --pull-requests
      --report-dir "$own/report" --state-dir "$own/state"
  artifacts:
    when: always
    expire_in: 30 days
    paths: [.joulegate/report]
