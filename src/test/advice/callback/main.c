#include <stdio.h>

long by_name(long), by_pointer(long);
long (*volatile callback)(long) = by_pointer;

int main(void) {
    long sum = 0;
    for (long i = 0; i < 50000; i++) {
        sum += by_name(i);
        sum += callback(i);
    }
    printf("%ld\n", sum);
}
