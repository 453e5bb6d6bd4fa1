name: Fuzz nightly
on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:
permissions: read-all
jobs:
  # It stores each corpus as an artifact that is named after the target alone, and one run of a
  # workflow can hold one artifact of a name. So this is the only job here that uses it.
  clusterfuzzlite:
    concurrency: clusterfuzzlite-corpus
    runs-on: ubuntu-latest
    steps:
      # The actions read project.yaml from the checkout, to choose their image.
      - uses: actions/checkout@v4
      - uses: google/clusterfuzzlite/actions/build_fuzzers@v1
        with:
          language: c
          github-token: ${{ secrets.GITHUB_TOKEN }}
      - uses: google/clusterfuzzlite/actions/run_fuzzers@v1
        with:
          github-token: ${{ secrets.GITHUB_TOKEN }}
          mode: batch
          fuzz-seconds: 3600

  # The other sanitizers, AFL++, and the comparison with Debian's expat and libxml2.
  debian:
    runs-on: ubuntu-latest
    container: debian:12
    strategy:
      fail-fast: false
      matrix:
        include:
          - { name: all, arguments: --minutes 180 }
          - { name: memory, arguments: --sanitizer memory --time 120 }
          - { name: differential, arguments: --minutes 120 differential validity }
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
