#include "tree.h"

void grow();

int main() { grow(); }
