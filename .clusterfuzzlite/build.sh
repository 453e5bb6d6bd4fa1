#!/usr/bin/env bash
# Builds the fuzz targets into $OUT for ClusterFuzzLite and OSS-Fuzz. Run it from the project's top
# folder. CMake itself reads $CC and $CFLAGS.
set -euo pipefail

build=${WORK:-build}/oss-fuzz
# The engine is C++, so that compiler links. The targets run on a machine without our packages, so
# they look for libraries beside themselves. The image's libcurl may be too old for fetching.
cmake -S . -B "$build" -G Ninja -DCMAKE_BUILD_TYPE=None -DCMAKE_SKIP_RPATH=ON \
  -DXMLASSAY_FUZZ_ENGINE="$LIB_FUZZING_ENGINE" -DXMLASSAY_FETCH=OFF \
  -DCMAKE_C_LINK_EXECUTABLE="$CXX ${CXXFLAGS:-} <LINK_FLAGS> <OBJECTS> -o <TARGET> <LINK_LIBRARIES>" \
  -DCMAKE_EXE_LINKER_FLAGS="-Wl,--as-needed,--disable-new-dtags,-rpath,'\$ORIGIN/lib'"

mkdir -p "$OUT/lib"
while read -r name corpus; do
  # The image's expat and libxml2 are not versions whose faults are recorded.
  [[ $name != differential && $name != validity ]] || continue
  cmake --build "$build" --target "fuzz_$name" </dev/null
  cp "$build/fuzz/$name" "$OUT/"
  ldd "$build/fuzz/$name" |
    awk '$3 ~ /^\// && $1 !~ /^lib(c|m|dl|rt|pthread|resolv|gcc_s)\.so/ { print $3 }' |
    xargs -r cp -t "$OUT/lib"
  (cd "corpus/$corpus" && cmake -E tar cf "$OUT/${name}_seed_corpus.zip" --format=zip -- *)
  [[ ! -f fuzz/dictionaries/$corpus.dict ]] || cp "fuzz/dictionaries/$corpus.dict" "$OUT/$name.dict"
  printf '[libfuzzer]\nmax_len = 4096\n' >"$OUT/$name.options"
done <"$build/fuzz/targets.txt"
