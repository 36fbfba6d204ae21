name: Release

on:
  push:
    tags: ['v*']

permissions:
  contents: read

jobs:
  packages:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Compare the tag with the version
        run: grep -F "project(gpu-lambda VERSION ${GITHUB_REF_NAME#v} " CMakeLists.txt
      - uses: mamba-org/setup-micromamba@v2
      - run: tools/dev package
      - name: Try the packages in a bare root file system
        run: sudo env "PATH=$PATH" tools/dev try-packages
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          path: build/dist/

  draft:
    needs: packages
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: packages
      - name: Draft a release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum gpu[-_]lambda-* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag ./*
