FROM gcr.io/oss-fuzz-base/base-builder:ubuntu-24-04
RUN apt-get update && apt-get install -y --no-install-recommends \
    ninja-build pkg-config python3 check libexpat1-dev libxml2-dev libjansson-dev libuv1-dev zlib1g-dev
COPY . $SRC/xmlassay
WORKDIR $SRC/xmlassay
COPY .clusterfuzzlite/build.sh $SRC/
