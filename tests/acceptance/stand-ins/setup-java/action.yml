name: stand-in
description: Leaves the machine's JDK
runs:
  using: composite
  steps:
    - id: step
      shell: bash
      run: java -version
