name: joulegate
description: Writes regression tests for a Java change, and gates it on the energy that its tests use.
branding:
  icon: zap
  color: green

inputs:
  command:
    description: >-
      check; warm, to fill the caches from the default branch; comment, to post for a fork; or regenerate and
      then merge, for the nightly job
    default: check
  working-directory:
    description: The project's folder
    default: .
  base:
    description: What to compare with. By default the event's base
    default: ""
  budget:
    description: For writing tests, such as 200J. By default as in joulegate.toml
    default: ""
  shard:
    description: For regenerate, the part to do, such as 2/4
    default: 1/1
  pull-requests:
    description: For merge. false leaves the tests in the report's patch only
    default: "true"
  comment:
    description: always, on-failure or never. By default as in joulegate.toml
    default: ""
  commit-tests:
    description: Push the tests to the pull request's branch. off, new, or all for re-recorded ones too
    default: "off"
  token:
    description: For the comment, for fetching the base, for commit-tests and for pull requests. It is not passed to the build or the tests
    default: ${{ github.token }}
  artifact:
    description: The name of the report's artifact, which must differ for each project. Empty for none
    default: joulegate-report
  cache:
    description: false, to keep neither joulegate nor the base's build and test run between runs
    default: "true"
  binary:
    description: A joulegate that the runner already has
    default: ""
  release:
    description: The address of a release's tarball. By default that of the action's version, if it has one
    default: ""
  sha256:
    description: That tarball's checksum. By default the one that is published beside it
    default: ""

outputs:
  verdict:
    description: pass, fail or error; also where the gate is informational
    value: ${{ steps.run.outputs.verdict }}
  meter:
    description: rapl or estimate
    value: ${{ steps.run.outputs.meter }}
  base-joules:
    description: Of one run of the affected modules' tests on the base
    value: ${{ steps.run.outputs.base-joules }}
  head-joules:
    description: The same on head
    value: ${{ steps.run.outputs.head-joules }}
  energy-ratio:
    description: Head against base, like for like. 1.2 is +20%
    value: ${{ steps.run.outputs.energy-ratio }}
  delta-joules:
    description: The same as a difference, for one run of the compared tests
    value: ${{ steps.run.outputs.delta-joules }}
  line-coverage:
    description: Head's, in percent
    value: ${{ steps.run.outputs.line-coverage }}
  line-coverage-delta:
    description: Against the base, in points
    value: ${{ steps.run.outputs.line-coverage-delta }}
  branch-coverage:
    description: Head's, in percent
    value: ${{ steps.run.outputs.branch-coverage }}
  branch-coverage-delta:
    description: Against the base, in points
    value: ${{ steps.run.outputs.branch-coverage-delta }}
  report-dir:
    description: The report folder
    value: ${{ steps.run.outputs.report-dir }}

runs:
  using: composite
  steps:
    - id: plan
      shell: bash
      env:
        COMMAND: ${{ inputs.command }}
        DIRECTORY: ${{ inputs.working-directory }}
        BINARY: ${{ inputs.binary }}
        SHARD: ${{ inputs.shard }}
        RELEASE_URL: ${{ inputs.release }}
        SHA256: ${{ inputs.sha256 }}
        ACTION_REPOSITORY: ${{ github.action_repository }}
        ACTION_REF: ${{ github.action_ref }}
      run: '"$GITHUB_ACTION_PATH/scripts/plan-action" >>"$GITHUB_OUTPUT"'

    - id: tool-cache
      if: inputs.binary == '' && inputs.cache == 'true'
      uses: actions/cache/restore@v5
      with:
        path: ${{ runner.temp }}/joulegate/tool
        key: ${{ steps.plan.outputs.tool-key }}

    - id: tool
      if: inputs.binary == ''
      shell: bash
      env:
        RELEASE_URL: ${{ steps.plan.outputs.release }}
        RELEASE_IS_OPTIONAL: ${{ inputs.release == '' && inputs.sha256 == '' }}
        SHA256: ${{ inputs.sha256 }}
      run: |
        binary="$("$GITHUB_ACTION_PATH/scripts/provide" "$RUNNER_TEMP/joulegate/tool")"
        echo "binary=$binary" >>"$GITHUB_OUTPUT"

    # Now, as the project's code could change it later.
    - if: inputs.binary == '' && inputs.cache == 'true' && steps.tool-cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v5
      with:
        path: ${{ runner.temp }}/joulegate/tool
        key: ${{ steps.plan.outputs.tool-key }}

    - if: inputs.command == 'check' && inputs.cache == 'true'
      uses: actions/cache/restore@v5
      with:
        path: ${{ runner.temp }}/joulegate/state
        key: ${{ steps.plan.outputs.state-key }}${{ github.event.pull_request.base.sha || github.sha }}
        restore-keys: ${{ steps.plan.outputs.state-key }}

    # The same shard's earlier attempt, or else the last job to finish, which is usually merge.
    - if: steps.plan.outputs.night-key != '' && inputs.cache == 'true'
      uses: actions/cache/restore@v5
      with:
        path: ${{ runner.temp }}/joulegate/state
        key: ${{ steps.plan.outputs.night-key }}${{ github.run_attempt }}
        restore-keys: |
          ${{ steps.plan.outputs.night-key }}
          ${{ steps.plan.outputs.nights-key }}

    - if: inputs.command == 'merge' && steps.plan.outputs.can-upload == 'true'
      uses: actions/download-artifact@v7
      with:
        pattern: ${{ inputs.artifact }}-shard-*
        path: ${{ runner.temp }}/joulegate/shards

    - if: inputs.command == 'comment'
      uses: actions/download-artifact@v7
      with:
        name: ${{ inputs.artifact }}
        path: ${{ runner.temp }}/joulegate/artifact
        run-id: ${{ github.event.workflow_run.id }}
        github-token: ${{ inputs.token }}

    - id: run
      shell: bash
      env:
        COMMAND: ${{ inputs.command }}
        DIRECTORY: ${{ inputs.working-directory }}
        BINARY: ${{ inputs.binary || steps.tool.outputs.binary }}
        JOULEGATE_BASE: ${{ inputs.base || env.JOULEGATE_BASE }}
        JOULEGATE_BUDGET: ${{ inputs.budget || env.JOULEGATE_BUDGET }}
        JOULEGATE_NIGHTLY_BUDGET: ${{ inputs.budget || env.JOULEGATE_NIGHTLY_BUDGET }}
        SHARD: ${{ inputs.shard }}
        PULL_REQUESTS: ${{ inputs.pull-requests == 'true' && '--pull-requests' || '' }}
        JOULEGATE_COMMENT: ${{ inputs.comment || env.JOULEGATE_COMMENT }}
        JOULEGATE_COMMIT_TESTS: ${{ inputs.commit-tests }}
        JOULEGATE_TOKEN: ${{ inputs.token }}
        JOULEGATE_ARTIFACT: ${{ steps.plan.outputs.can-upload == 'true' && inputs.artifact || env.JOULEGATE_ARTIFACT }}
        JOULEGATE_STATE_DIR: ${{ runner.temp }}/joulegate/state
      # exec, as the tests could read the token from a shell that stays.
      run: |
        if [[ $COMMAND == comment ]]; then exec "$BINARY" comment "$RUNNER_TEMP/joulegate/artifact"; fi
        if [[ $COMMAND == regenerate ]]; then exec "$BINARY" regenerate -C "$DIRECTORY" --shard "$SHARD"; fi
        if [[ $COMMAND == merge ]]; then
          shopt -s globstar
          shards=("$RUNNER_TEMP"/joulegate/shards/**/shard.json)
          exec "$BINARY" merge "${shards[@]%/shard.json}" -C "$DIRECTORY" ${PULL_REQUESTS:+"$PULL_REQUESTS"}
        fi
        exec "$BINARY" "$COMMAND" -C "$DIRECTORY"

    - if: >-
        !cancelled() && inputs.artifact != '' && steps.run.outputs.report-dir != '' &&
        steps.plan.outputs.can-upload == 'true'
      uses: actions/upload-artifact@v7
      continue-on-error: true
      with:
        name: ${{ inputs.artifact }}${{ steps.plan.outputs.artifact-suffix }}
        path: ${{ steps.run.outputs.report-dir }}
        include-hidden-files: true
        overwrite: true

    - if: inputs.command == 'warm' && inputs.cache == 'true'
      uses: actions/cache/save@v5
      with:
        path: ${{ runner.temp }}/joulegate/state
        key: ${{ steps.plan.outputs.state-key }}${{ github.sha }}

    # Also after a timeout, so that the next run resumes.
    - if: always() && steps.plan.outputs.night-key != '' && inputs.cache == 'true'
      uses: actions/cache/save@v5
      with:
        path: ${{ runner.temp }}/joulegate/state
        key: ${{ steps.plan.outputs.night-key }}${{ github.run_attempt }}
