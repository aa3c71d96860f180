static long table[16];

static inline long look_up(long n) {
    return table[n & 15]++;
}

long by_pointer(long n) {
    return look_up(n) + 1;
}

long by_name(long n) {
    return look_up(n) * 3 + n;
}
