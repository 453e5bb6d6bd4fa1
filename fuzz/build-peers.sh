#!/usr/bin/env bash
# Usage: fuzz/build-peers.sh PREFIX
# Builds Debian's expat and libxml2 with AddressSanitizer and libFuzzer's coverage, so that with
# `scripts/fuzz --peers PREFIX differential` their branches guide the search too.
set -euo pipefail
prefix=$(realpath -m "${1:?usage: fuzz/build-peers.sh PREFIX}")
"$(dirname "$0")/../scripts/setup" build test peer-sources
"$(dirname "$0")/../scripts/debian-source" "$prefix/sources" expat libxml2
cd "$prefix/sources"

build() {
  cmake -S "$1" -B "$1/build" -G Ninja --log-level=WARNING -DCMAKE_INSTALL_PREFIX="$prefix" \
    -DCMAKE_INSTALL_LIBDIR=lib -DCMAKE_C_COMPILER=clang \
    -DCMAKE_C_FLAGS="-O1 -g -w -fsanitize=address,fuzzer-no-link" "${@:2}"
  cmake --build "$1/build" --target install
}
# Debian's patches test this macro's value, which only Autoconf gives it.
sed -i 's/^#cmakedefine XML_DTD$/& 1/' expat/expat/expat_config.h.cmake
build expat/expat -DEXPAT_BUILD_{DOCS,EXAMPLES,TESTS,TOOLS}=OFF
build libxml2 -DLIBXML2_WITH_{CATALOG,FTP,HTML,HTTP,LZMA,PROGRAMS,PYTHON,SCHEMAS,SCHEMATRON,TESTS,ZLIB}=OFF
