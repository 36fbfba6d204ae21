#include "clear.h"
void b(int *out) { clear(out); }
