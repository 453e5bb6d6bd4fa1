name: Fuzz nightly
on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:
permissions: read-all
jobs:
  clusterfuzzlite:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        include:
          - { mode: batch, sanitizer: address }
          - { mode: batch, sanitizer: undefined }
          - { mode: batch, sanitizer: memory }
          - { mode: prune, sanitizer: address }
    steps:
      - uses: google/clusterfuzzlite/actions/build_fuzzers@v1
        with:
          language: c
          sanitizer: ${{ matrix.sanitizer }}
      - uses: google/clusterfuzzlite/actions/run_fuzzers@v1
        with:
          github-token: ${{ secrets.GITHUB_TOKEN }}
          mode: ${{ matrix.mode }}
          fuzz-seconds: 3600
          sanitizer: ${{ matrix.sanitizer }}

  # What ClusterFuzzLite cannot run: AFL++, and the comparison with Debian's expat and libxml2.
  debian:
    runs-on: ubuntu-latest
    container: debian:12
    strategy:
      fail-fast: false
      matrix:
        include:
          - { name: afl, arguments: --engine afl --time 600 }
          - { name: differential, arguments: --time 3600 differential }
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends git ca-certificates
      - uses: actions/checkout@v4
      - uses: actions/cache/restore@v4
        with:
          path: build/campaign/corpus
          key: fuzz-${{ matrix.name }}-${{ github.run_id }}
          restore-keys: fuzz-${{ matrix.name }}-
      - run: scripts/fuzz ${{ matrix.arguments }}
      - if: always()
        uses: actions/cache/save@v4
        with:
          path: build/campaign/corpus
          key: fuzz-${{ matrix.name }}-${{ github.run_id }}
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: findings-${{ matrix.name }}
          path: build/campaign/findings
