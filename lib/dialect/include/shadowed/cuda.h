// The project has a header of this name, and clang's prelude needs the
// toolkit's. Only the toolkit's folder has a crt/.
#ifdef __GPU_LAMBDA_IN_PRELUDE__
#include <crt/../cuda.h>
#else
#include_next <cuda.h>
#endif
