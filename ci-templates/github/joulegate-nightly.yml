# Writes better tests for the whole project each night, and offers them in one pull request for each module.
# Under Settings, Actions, General, allow GitHub Actions to create pull requests.
name: joulegate nightly

on:
  schedule:
    - cron: 17 2 * * *
  workflow_dispatch:

concurrency: joulegate-nightly

jobs:
  regenerate:
    runs-on: ubuntu-24.04
    timeout-minutes: 300
    permissions:
      contents: read
    strategy:
      fail-fast: false
      matrix:
        shard: [1/2, 2/2]
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0 # the history says which tests were deleted
          persist-credentials: false
      - uses: actions/setup-java@v6
        with:
          distribution: temurin
          java-version: 21
          cache: maven # or gradle
      - uses: OWNER/joulegate@v0.1.0
        with:
          command: regenerate
          shard: ${{ matrix.shard }}

  # Only this job may write, and it runs none of the project's code.
  merge:
    needs: regenerate
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    permissions:
      contents: write
      pull-requests: write
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: OWNER/joulegate@v0.1.0
        with:
          command: merge
