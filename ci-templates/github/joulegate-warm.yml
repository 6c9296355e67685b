# A pull request can read the default branch's caches, but not those of other pull requests. This fills
# them: joulegate itself, the libraries, and the build and test run that pull requests are compared with.
name: joulegate warm

on:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  warm:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-java@v6 # as in joulegate.yml: another JDK cannot use the build
        with:
          distribution: temurin
          java-version: 21
          cache: maven # or gradle
      - uses: OWNER/joulegate@v0.1.0
        with:
          command: warm
