# A workflow for GitHub Actions: move it to .github/workflows/. The commands suit any other CI too.
# The run fails on a failure that known.txt does not list, and on a listed one that has been fixed.
name: XML conformance
on: [push, pull_request]
permissions:
  contents: read
jobs:
  xmlassay:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      # Commit this package to your repository, or put its URL here.
      - run: @INSTALL@
      - working-directory: @FOLDER@
        run: |
@COMMANDS@
