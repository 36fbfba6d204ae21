#!/usr/bin/env bash
# Installs oneAPI's SYCL headers from conda-forge, for the tests to parse. Their
# licence keeps them out of the repository.
#
#   tools/sycl-headers.sh BUILD_FOLDER
#
# Without a conda client, or off x86-64, it says so and those tests are skipped.
set -euo pipefail

prefix=$(realpath -m "${1:?usage: tools/sycl-headers.sh BUILD_FOLDER}")/sycl
[[ ! -f $prefix/include/sycl/sycl.hpp || ! -f $prefix/include/CL/cl.h ]] || exit 0

if [[ $(uname -m) == x86_64 ]]; then
  for conda in micromamba mamba conda; do
    command -v "$conda" >/dev/null || continue
    echo "installing the SYCL headers from conda-forge into $prefix" >&2
    "$conda" create -y -q -p "$prefix" --override-channels -c conda-forge --no-deps \
      intel-sycl-rt=2025.3.2 opencl-headers >&2
    exit
  done
fi
echo "the SYCL headers need x86-64 and micromamba, mamba or conda; their tests are skipped" >&2
