#!/usr/bin/env bash
# What tools/dev installs: Debian's packages where it may, else conda-forge's.
# Expects $llvm to be set.
# shellcheck disable=SC2154

say() { echo "tools/dev: $*" >&2; }

fail() {
  say "$@"
  exit 2
}

may_use_apt() {
  [[ -z ${GPU_LAMBDA_ROOTLESS:-} ]] && command -v apt-get >/dev/null &&
    { ((EUID == 0)) || command -v sudo >/dev/null; }
}

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

are_installed() {
  local package
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || return 1
  done
}

apt_offers() {
  may_use_apt && as_root apt-get update -qq >&2 &&
    [[ $(apt-cache policy "$1" 2>/dev/null) == *Candidate:\ [0-9]* ]]
}

install_packages() {
  local package missing=()
  for package in "$@"; do
    are_installed "$package" || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  may_use_apt || fail "this needs Debian's or Ubuntu's packages ${missing[*]}"
  say "installing ${missing[*]}"
  as_root apt-get update -qq >&2
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

conda_client() { command -v micromamba || command -v mamba || command -v conda; }

# conda_install WHAT PREFIX PACKAGE...
conda_install() {
  local what=$1 prefix=$2 client
  shift 2
  [[ ! -f $prefix/.installed || $(<"$prefix/.installed") != "$*" ]] || return 0
  client=$(conda_client) || fail "installing $what without root needs micromamba, mamba or conda on PATH"
  say "installing $what from conda-forge into $prefix"
  rm -rf "$prefix"
  "$client" create -y -q -p "$prefix" --override-channels -c conda-forge "$@" >&2
  echo "$*" >"$prefix/.installed"
}

conda_platform() {
  if [[ $(uname -m) == aarch64 ]]; then echo linux-aarch64; else echo linux-64; fi
}

build_packages() {
  echo cmake ninja-build g++ zlib1g-dev libzstd-dev \
    "clang-$1" "clang-tidy-$1" "clangd-$1" "libclang-$1-dev" "llvm-$1-dev"
}

# shellcheck disable=SC2046
has_system_llvm() { are_installed $(build_packages "$1"); }

# The version asked for, else that of the build folder, else the best on offer.
choose_llvm() {
  local version=${GPU_LAMBDA_LLVM:-}
  [[ -n $version || ! -f $1/CMakeCache.txt ]] ||
    version=$(sed -n 's|^GPU_LAMBDA_RESOURCE_DIR:.*/\([0-9]*\)$|\1|p' "$1/CMakeCache.txt")
  if [[ -z $version ]]; then
    for version in 22 21 20 19 ""; do
      if [[ -z $version ]] || has_system_llvm "$version" || apt_offers "libclang-$version-dev"; then
        break
      fi
    done
  fi
  echo "${version:-22}"
}

# Its programs run on any system with glibc 2.28. clang takes the C++ library's
# headers from the newest libgcc, so both have one version.
install_conda_llvm() {
  conda_install "LLVM $llvm" "$1/llvm" "clangdev=$llvm" "llvmdev=$llvm" "clangxx=$llvm" \
    "sysroot_$(conda_platform)=2.28" "libstdcxx-devel_$(conda_platform)=13" \
    "libgcc-devel_$(conda_platform)=13" cmake ninja zlib zstd
}

# LLVM is the system's, unless the build folder $1 has one in llvm/ afterwards.
install_build_packages() {
  if [[ ! -d $1/llvm ]] && { has_system_llvm "$llvm" || apt_offers "libclang-$llvm-dev"; }; then
    # shellcheck disable=SC2046
    install_packages $(build_packages "$llvm")
  else
    install_conda_llvm "$1"
  fi
}

install_test_packages() {
  local lit=llvm-$llvm-tools
  [[ ! -d $1/llvm ]] || lit=llvm-$(GPU_LAMBDA_LLVM='' choose_llvm /)-tools
  install_packages python3 git make "$lit" libtrilinos-kokkos-dev \
    libamdhip64-dev librocprim-dev \
    pre-commit python3-yaml python3-venv dpkg-dev file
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

install_conda_cuda() {
  local platform
  platform=$(conda_platform)
  conda_install "the CUDA 13.0 headers" "$1" cuda-version=13.0 \
    "cuda-cudart-dev_$platform" "cuda-crt-dev_$platform" "cuda-cccl_$platform"
}

# Without a toolkit, puts its headers where gpu-lambda-tidy looks last.
provide_cuda_headers() {
  if has_cuda_toolkit; then
    return
  elif conda_client >/dev/null; then
    install_conda_cuda "$1/share/gpu-lambda/cuda"
  elif apt_offers nvidia-cuda-dev; then
    install_packages nvidia-cuda-dev
  else
    say "no CUDA headers were found; for CUDA files, see docs/install.md"
  fi
}
