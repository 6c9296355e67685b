name: stand-in
description: Takes a cache from the folder STORE
outputs:
  cache-hit:
    value: ${{ steps.step.outputs.hit }}
inputs:
  path:
    required: true
  key:
    required: true
runs:
  using: composite
  steps:
    - id: step
      shell: bash
      env:
        FOLDER: ${{ inputs.path }}
        KEY: ${{ inputs.key }}
      run: |
        [[ -d ${STORE:?}/${KEY:?} ]] || exit 0
        mkdir -p "${FOLDER:?}" && cp -a "${STORE:?}/${KEY:?}/." "${FOLDER:?}"
        echo hit=true >>"$GITHUB_OUTPUT"
