#include "clear.h"
static_assert(WIDTH * HEIGHT == 8 && sizeof GREETING == 10);
void a(int *out) { clear(out); }
