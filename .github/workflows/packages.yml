# Builds every package, and tries each on the systems that it is for. Nothing is published.
name: Packages
on: [push, pull_request]
permissions:
  contents: read
jobs:
  build:
    runs-on: ubuntu-latest
    container: debian:12
    env:
      CI: "true"
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends git ca-certificates bzip2
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: scripts/package
      - run: apt-get install -y ./build/packages/*.deb && xmlassay run --adapter ref
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          path: build/packages
  try:
    needs: build
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
        with:
          sparse-checkout: packaging
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - uses: actions/download-artifact@v4
        with:
          name: packages
          path: packages
      - run: python packaging/try_packages.py packages
      - run: mv packages/xmlassay-"$(node -p 'process.platform + "-" + process.arch')"-*.tgz xmlassay.tgz
      - uses: ./packaging/action
        with:
          package: xmlassay.tgz
          options: --adapter ref
  action-from-source:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: ./packaging/action
        with:
          options: --adapter ref --tier core
