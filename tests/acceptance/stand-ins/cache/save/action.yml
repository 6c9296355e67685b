name: stand-in
description: Keeps a cache in the folder STORE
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
      run: mkdir -p "${STORE:?}/${KEY:?}" && cp -a "${FOLDER:?}/." "${STORE:?}/${KEY:?}"
