# Comments for pull requests from forks, whose own token is read-only. It runs from the default branch after
# joulegate.yml, and has a token that can write: never check out or run the pull request's code here.
name: joulegate comment

on:
  workflow_run:
    workflows: [joulegate] # the name of each workflow that runs the gate
    types: [completed]

permissions:
  actions: read
  pull-requests: write

concurrency:
  group: ${{ github.workflow }}-${{ github.event.workflow_run.head_sha }}

jobs:
  comment:
    if: >-
      github.event.workflow_run.event == 'pull_request' &&
      github.event.workflow_run.head_repository.full_name != github.repository &&
      contains(fromJSON('["success", "failure"]'), github.event.workflow_run.conclusion)
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: OWNER/joulegate@v0.1.0
        with:
          command: comment
          # comment: on-failure   # joulegate.toml is not read here
