float *positions;

void setUp() { cudaMalloc(&positions, sizeof(float)); }
