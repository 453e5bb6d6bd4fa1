#!/usr/bin/env bash
# Installs $PACKAGE, or else this commit, and puts it on PATH for the job's later steps.
set -euo pipefail
prefix=$RUNNER_TEMP/xmlassay

if [[ -n $PACKAGE ]]; then
  # npm would take FOLDER/FILE for a repository on GitHub, and a missing file for a package's name.
  [[ $PACKAGE == *://* ]] || PACKAGE=file:$PACKAGE
  npm install --global --prefix "$prefix" --ignore-scripts --no-audit --no-fund "$PACKAGE"
elif [[ $RUNNER_OS == Linux ]]; then
  source=$GITHUB_ACTION_PATH/../..
  "$source/scripts/setup" build
  cmake -G Ninja -S "$source" -B "$prefix-build" -DXMLASSAY_TESTS=OFF -DXMLASSAY_FETCH=OFF
  cmake --build "$prefix-build"
  cmake --install "$prefix-build" --prefix "$prefix"
else
  echo "::error::On $RUNNER_OS, give the input 'package' the path or URL of xmlassay's npm tarball."
  exit 2
fi

[[ $RUNNER_OS == Windows ]] || prefix+=/bin
echo "$prefix" >>"$GITHUB_PATH"
