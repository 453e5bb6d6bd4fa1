name: Prune the fuzzers' corpus
on:
  schedule:
    - cron: "17 14 * * *"
  workflow_dispatch:
permissions: read-all
jobs:
  prune:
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
          mode: prune
          fuzz-seconds: 600
