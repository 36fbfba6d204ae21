// A write to a bit-field gives its buffer data.
// RUN: %check
#include <cstdlib>

struct Card {
  unsigned rank : 4, suit : 2;
};
struct Hand {
  Card cards[2];
};
__global__ void score(int *result) { *result = 1; }
void parse(int number, Card *card) {
  card->rank = number / 4;
  card->suit = number % 4;
}

int rankOf(int n, int *result) {
  Hand *dealt = (Hand *)malloc(n * sizeof(Hand));
  // note: allocated here, with undefined contents
  Hand *forgotten = (Hand *)malloc(n * sizeof(Hand));
  for (int i = 0; i < n; ++i)
    parse(i, &dealt[i].cards[0]);
  // note: the device writes its result here
  score<<<1, 1>>>(result);
  const Hand first = dealt[n / 2];
  // warning: the host reads 'forgotten', but nothing has written that host memory
  const Hand second = forgotten[n / 2];
  return first.cards[0].rank + second.cards[0].rank;
}
