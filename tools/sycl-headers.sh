#!/usr/bin/env bash
# Installs oneAPI's SYCL headers from conda-forge, for the tests to parse. Their
# licence keeps them out of the repository.
#
#   tools/sycl-headers.sh BUILD_FOLDER
#
# Without a conda client, or off x86-64, it says so and those tests are skipped.
set -euo pipefail

# shellcheck source=tools/packages.sh
source "$(dirname "${BASH_SOURCE[0]}")/packages.sh"

prefix=$(realpath -m "${1:?usage: tools/sycl-headers.sh BUILD_FOLDER}")/sycl
if [[ $(uname -m) == x86_64 ]] && conda_client >/dev/null; then
  conda_install "the SYCL headers" "$prefix" --no-deps intel-sycl-rt=2025.3.2 opencl-headers
else
  say "the SYCL headers need x86-64 and micromamba, mamba or conda; their tests are skipped"
fi
