#!/usr/bin/env bash
# Usage: fuzz/build-peers.sh PREFIX
# Builds Debian's expat and libxml2 with AddressSanitizer and libFuzzer's coverage, so that with
# `scripts/fuzz --peers PREFIX differential` their branches guide the search too.
set -euo pipefail
prefix=$(realpath -m "${1:?usage: fuzz/build-peers.sh PREFIX}")
"$(dirname "$0")/../scripts/setup" build test peer-sources
mkdir -p "$prefix/sources/lists/partial"
cd "$prefix/sources"

# A list of sources of our own, from the machine's Debian archives, so that apt's is left as it is.
# shellcheck disable=SC2016
apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Origin: Debian' |
  sort -u >sources.list
apt=(apt-get -qq -o "Dir::Etc::sourcelist=$PWD/sources.list" -o Dir::Etc::sourceparts=-
  -o "Dir::State::lists=$PWD/lists" -o "Dir::Cache=$PWD/lists")
"${apt[@]}" update
"${apt[@]}" source expat libxml2

build() {
  cmake -S "$1" -B "$1/build" -G Ninja --log-level=WARNING -DCMAKE_INSTALL_PREFIX="$prefix" \
    -DCMAKE_INSTALL_LIBDIR=lib -DCMAKE_C_COMPILER=clang \
    -DCMAKE_C_FLAGS="-O1 -g -w -fsanitize=address,fuzzer-no-link" "${@:2}"
  cmake --build "$1/build" --target install
}
# Debian's patches test this macro's value, which only Autoconf gives it.
sed -i 's/^#cmakedefine XML_DTD$/& 1/' expat-*/expat/expat_config.h.cmake
build expat-*/expat -DEXPAT_BUILD_{DOCS,EXAMPLES,TESTS,TOOLS}=OFF
build libxml2-*/ -DLIBXML2_WITH_{CATALOG,FTP,HTML,HTTP,LZMA,PROGRAMS,PYTHON,SCHEMAS,SCHEMATRON,TESTS,ZLIB}=OFF
