#include "digits.h"
#include <stdio.h>

#define TWICE(x) ((x) > 0 ? (x) * 2 : 0)

static int never(int n) {
  return n - 1;
}

static int collatz(unsigned n) {
  int steps = 0;
  while (n != 1) {
    n = n % 2
        ? 3 * n + 1
        : n / 2;
    steps++;
  }
  return steps;
}

int main(int count, char **words) {
  long sum = 0;
  for (unsigned n = 1; n < 500; n++) {
    sum += TWICE(collatz(n));
    sum += digits(n);
    if (count > 5) sum += never(count);
  }
  printf("%ld\n", sum);
}
