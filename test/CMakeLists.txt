configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
configure_file(run-lit.py.in run-lit.py @ONLY)
add_custom_target(check COMMAND python3 ${CMAKE_CURRENT_BINARY_DIR}/run-lit.py USES_TERMINAL)
add_dependencies(check gpu-lambda gpu-lambda-tidy)
