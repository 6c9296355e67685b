# A tag vX.Y.Z publishes the packages. The action looks for the tarball under that tag.
name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+"]

permissions:
  contents: read

jobs:
  package:
    strategy:
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    container: debian:12 # the oldest glibc that is supported
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: ./dev package -DJOULEGATE_REPOSITORY="$GITHUB_REPOSITORY"
      - name: The tag must be the version
        run: test "$(build/joulegate --version)" = "joulegate ${GITHUB_REF_NAME#v}"
      - uses: actions/upload-artifact@v7
        with:
          name: packages-${{ runner.arch }}
          path: build/packages/joulegate*

  publish:
    needs: package
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          pattern: packages-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes joulegate*
        env:
          GH_TOKEN: ${{ github.token }}
