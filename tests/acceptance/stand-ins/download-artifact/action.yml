name: stand-in
description: Takes an artifact from the folder STORE, or each that matches a pattern into a folder of its name
inputs:
  path:
    required: true
  name:
    default: ""
  pattern:
    default: ""
runs:
  using: composite
  steps:
    - id: step
      shell: bash
      env:
        FOLDER: ${{ inputs.path }}
        NAME: ${{ inputs.name }}
        PATTERN: ${{ inputs.pattern }}
      run: |
        mkdir -p "${FOLDER:?}"
        if [[ -z $PATTERN ]]; then exec cp -a "${STORE:?}/${NAME:?}/." "${FOLDER:?}"; fi
        find "${STORE:?}" -mindepth 1 -maxdepth 1 -name "$PATTERN" -exec cp -a {} "${FOLDER:?}" ';'
