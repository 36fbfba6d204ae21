- id: gpu-lambda-tidy
  name: gpu-lambda-tidy
  description: Find the lambda, functor and view mistakes of GPU code.
  entry: tools/pre_commit_hook.py
  language: script
  files: &sources \.(cu|cuh|hip|cc|cpp|cxx|c\+\+|C|h|hh|hpp|hxx|h\+\+|inl|ipp|tpp|tcc)$
  # One run uses every core, and reports a header's finding once.
  require_serial: true
  # A run that passes may still have something to say, such as that no check is enabled.
  verbose: true

- id: gpu-lambda-tidy-fix
  name: gpu-lambda-tidy --fix
  description: Find the lambda, functor and view mistakes of GPU code, and apply the safe fixes.
  entry: tools/pre_commit_hook.py --fix
  language: script
  files: *sources
  require_serial: true
  verbose: true
