#define _GNU_SOURCE
#include <pthread.h>
#include <stdlib.h>
#include <sys/prctl.h>
static volatile long sink;
static inline __attribute__((always_inline)) long stir(long n) { return n * n % 7919; }
__attribute__((noinline)) void add(long n) { while (n--) sink += stir(n); }
__attribute__((noinline)) void churn(long n) { while (n--) { void *volatile p = malloc(n % 3000); free(p); } }
static void *work(void *name) { prctl(PR_SET_NAME, name); add(9000000); churn(500000); return 0; }
int main(void) {
    char *names[] = {"", "#2 glazer", "# 7", "dd", "pool 3", "a: b"};
    for (int i = 0; i < 6; i++) { pthread_t t; pthread_create(&t, 0, work, names[i]); pthread_join(t, 0); }
}
