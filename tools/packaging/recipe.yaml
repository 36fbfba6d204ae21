# For rattler-build; package.py sets the variables. The package brings its own LLVM, so that it
# puts no constraint on the compilers of the user's environment.
package:
  name: gpu-lambda
  version: ${{ env.get("GPU_LAMBDA_VERSION") }}

source:
  path: ${{ env.get("GPU_LAMBDA_TREE") }}
  use_gitignore: false

build:
  number: 0
  script: cp -R bin lib libexec share "$PREFIX"
  dynamic_linking:
    binary_relocation: false
    overlinking_behavior: ignore
  prefix_detection:
    ignore: true

requirements:
  run:
    - __glibc >=2.28

tests:
  - script:
      - gpu-lambda-tidy --version
      - gpu-lambda-clangd --version

about:
  summary: ${{ env.get("GPU_LAMBDA_SUMMARY") }}
