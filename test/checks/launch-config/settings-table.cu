// A variable whose address is entered in a table may be set through that.
// RUN: %check
#include <cstdlib>

int rows, columns, spare;
int *settings[64];
int count;

#define TIMES_4(x) x x x x
int other[256];
void enter(int *setting) { settings[count++] = setting; }

void configure(char **values) {
  int next = 0;
  count = rand();
  enter(&rows);
  TIMES_4(TIMES_4(TIMES_4(enter(&spare); enter(&other[next++]);)))
  for (int i = 0; i < count; ++i)
    *settings[i] = atoi(values[i]);
}

__global__ void step() {}

int main(int, char **values) {
  configure(values);
  step<<<rows, 32>>>();
  // warning: 'step' is launched with an empty grid
  step<<<columns, 32>>>();
}
