name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: ubuntu-latest
            container: ubuntu:22.04 # The app needs a glibc as new as the one that it was built with.
            program: build/linux/app/Heed/heed
          - os: windows-latest
            program: build/windows/app/Heed/heed.exe
          - os: macos-latest
            program: build/macos/app/Heed.app/Contents/MacOS/heed
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    defaults:
      run:
        shell: bash
    steps:
      - if: runner.os == 'Linux'
        run: apt-get update && apt-get install -y binutils ca-certificates libexpat1 libreadline8 libsqlite3-0
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - if: runner.os == 'Linux'
        run: python -B -c 'from build_scripts.run import install_qt_libraries; install_qt_libraries()'
      - if: runner.os == 'Windows'
        run: choco install nsis --no-progress
      - if: runner.os == 'macOS'
        run: brew install libomp
      - run: python build_scripts/run.py build
      - run: ${{ matrix.program }} self-test
      - uses: actions/upload-artifact@v4
        with:
          name: heed-${{ runner.os }}
          path: dist/

  draft:
    if: startsWith(github.ref, 'refs/tags/')
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
          path: dist
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
