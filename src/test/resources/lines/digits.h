static inline __attribute__((always_inline)) int digits(unsigned n) {
  int found = 0;
  for (; n > 0; n /= 10)
    found += n % 10;
  return found;
}
