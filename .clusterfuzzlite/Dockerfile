FROM gcr.io/oss-fuzz-base/base-builder
RUN apt-get update && apt-get install -y --no-install-recommends \
    ninja-build pkg-config python3 check libexpat1-dev libxml2-dev libjansson-dev
COPY . $SRC/xmlassay
WORKDIR $SRC/xmlassay
COPY .clusterfuzzlite/build.sh $SRC/
