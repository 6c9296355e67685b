name: stand-in
description: Keeps an artifact in the folder STORE
inputs:
  path:
    required: true
  name:
    required: true
runs:
  using: composite
  steps:
    - id: step
      shell: bash
      env:
        FOLDER: ${{ inputs.path }}
        NAME: ${{ inputs.name }}
      run: mkdir -p "${STORE:?}/${NAME:?}" && cp -a "${FOLDER:?}/." "${STORE:?}/${NAME:?}"
