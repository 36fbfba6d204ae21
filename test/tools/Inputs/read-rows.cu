#include <vector>

void read(std::vector<std::vector<float>> &rows) { rows.emplace_back(3); }
