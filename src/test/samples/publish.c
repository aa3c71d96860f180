/* The program behind the project sample-drift: it highlights a page, and then checksums a site that never changes. */
int render(void);

static unsigned char site[1 << 16];

static unsigned checksum(unsigned sum) {
  for (unsigned i = 0; i < sizeof site; i++) sum = (sum << 5) + sum + site[i];
  return sum;
}

int main(void) {
  unsigned sum = site[0] = render();
  for (int copy = 0; copy < 24; copy++) sum = checksum(sum);
  return sum == 1;
}
