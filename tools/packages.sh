#!/usr/bin/env bash
# What tools/dev installs on Debian and Ubuntu. Expects $llvm to be set.
# shellcheck disable=SC2154

say() { echo "tools/dev: $*" >&2; }

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

is_installed() {
  [[ $(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null) == installed ]]
}

is_available() {
  [[ $(apt-cache policy "$1" 2>/dev/null) == *Candidate:\ [0-9]* ]]
}

update_package_lists() {
  if ! command -v apt-get >/dev/null; then
    say "this is not Debian or Ubuntu; build with CMake, as docs/install.md describes"
    exit 2
  fi
  as_root apt-get update -qq >&2
}

install_packages() {
  local package missing=()
  for package in "$@"; do
    is_installed "$package" || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  say "installing ${missing[*]}"
  update_package_lists
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# The version asked for, else that of the build folder, else the best on offer.
choose_llvm() {
  local version=${GPU_LAMBDA_LLVM:-}
  [[ -n $version || ! -f $1/CMakeCache.txt ]] ||
    version=$(sed -n 's|^GPU_LAMBDA_RESOURCE_DIR:.*/\([0-9]*\)$|\1|p' "$1/CMakeCache.txt")
  if [[ -n $version ]]; then
    echo "$version"
    return
  fi
  is_installed libclang-22-dev || update_package_lists
  for version in 22 19; do
    if is_available "libclang-$version-dev"; then
      echo "$version"
      return
    fi
  done
  say "this distribution has neither LLVM 22 nor 19; add LLVM's apt repository"
  exit 2
}

install_build_packages() {
  install_packages cmake ninja-build g++ zlib1g-dev libzstd-dev \
    "clang-$llvm" "clang-tidy-$llvm" "clangd-$llvm" "libclang-$llvm-dev" "llvm-$llvm-dev"
}

install_test_packages() {
  install_packages python3 git make "llvm-$llvm-tools" libtrilinos-kokkos-dev \
    libamdhip64-dev librocprim-dev \
    pre-commit python3-yaml dpkg-dev file
}

has_cuda_toolkit() {
  local nvcc prefix
  nvcc=$(realpath "$(command -v nvcc)" 2>/dev/null) || true
  for prefix in "${CUDA_PATH:-}" "${CUDA_HOME:-}" "${CUDA_ROOT:-}" "${nvcc%/bin/nvcc}" \
    /usr/local/cuda /opt/cuda /usr; do
    [[ -n $prefix ]] || continue
    [[ ! -f $prefix/include/cuda_runtime.h ]] || return 0
    ! compgen -G "$prefix/targets/*/include/cuda_runtime.h" >/dev/null || return 0
  done
  return 1
}

# Without a toolkit, puts its headers where gpu-lambda-tidy looks last.
provide_cuda_headers() {
  local prefix=$1/share/gpu-lambda/cuda platform=linux-64 conda
  if has_cuda_toolkit || compgen -G "$prefix/targets/*/include/cuda_runtime.h" >/dev/null; then
    return
  fi
  [[ $(uname -m) != aarch64 ]] || platform=linux-aarch64
  for conda in micromamba mamba conda; do
    command -v "$conda" >/dev/null || continue
    say "no CUDA toolkit found; installing the CUDA 13.0 headers from conda-forge into $prefix"
    "$conda" create -y -q -p "$prefix" --override-channels -c conda-forge cuda-version=13.0 \
      "cuda-cudart-dev_$platform" "cuda-crt-dev_$platform" "cuda-cccl_$platform" >&2
    return
  done
  update_package_lists
  if ! is_available nvidia-cuda-dev; then
    say "no CUDA headers found; install a CUDA toolkit or micromamba, or enable the" \
      "non-free (Debian) or multiverse (Ubuntu) packages"
    exit 2
  fi
  install_packages nvidia-cuda-dev
}
