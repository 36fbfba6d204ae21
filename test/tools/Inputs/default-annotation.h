#ifndef CALLABLE
#define CALLABLE
#endif
