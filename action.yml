name: gpu-lambda-tidy
description: Find the lambda, functor, view and memory mistakes of GPU code.
branding:
  icon: cpu
  color: green

inputs:
  paths:
    description: >-
      Files and folders to lint, one a line. By default the whole compilation database if
      build-path is given, and otherwise the working directory.
    default: ''
  build-path:
    description: The folder that holds compile_commands.json. By default the usual ones are searched.
    default: ''
  args:
    description: More arguments for gpu-lambda-tidy, one a line.
    default: ''
  sarif-file:
    description: Write SARIF to this file, instead of annotations.
    default: ''
  fail-on-findings:
    description: Whether findings fail the step. A file that was not analysed always does.
    default: 'true'
  package:
    description: >-
      The path or URL of the archive or wheel of gpu-lambda to use. By default the gpu-lambda-tidy
      on PATH, or else one that is built.
    default: ''

runs:
  using: composite
  steps:
    - shell: bash
      # Through the environment, so that no input is read as shell code.
      env:
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_BUILD_PATH: ${{ inputs.build-path }}
        INPUT_ARGS: ${{ inputs.args }}
        INPUT_SARIF_FILE: ${{ inputs.sarif-file }}
        INPUT_FAIL_ON_FINDINGS: ${{ inputs.fail-on-findings }}
        INPUT_PACKAGE: ${{ inputs.package }}
      run: '"$GITHUB_ACTION_PATH/tools/github-action"'
