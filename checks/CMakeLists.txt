file(GLOB check_sources CONFIGURE_DEPENDS *.cpp)
gpu_lambda_objects(gpuLambdaChecks ${check_sources})
