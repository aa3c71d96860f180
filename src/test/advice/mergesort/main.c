/* Sorts random numbers, bottom up. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SIZE 16384

static unsigned numbers[SIZE];
static unsigned spare[SIZE];

static void merge(const unsigned *from, unsigned *to, int width) {
    const unsigned *left = from, *middle = from + width, *right = middle, *end = middle + width;
    while (left < middle && right < end) {
        if (*left <= *right)
            *to++ = *left++;
        else
            *to++ = *right++;
    }
    while (left < middle)
        *to++ = *left++;
    while (right < end)
        *to++ = *right++;
}

int main(int argc, char **argv) {
    unsigned state = 1, sum = 0;
    for (int round = atoi(argv[argc - 1]); round > 0; round--) {
        for (int i = 0; i < SIZE; i++)
            numbers[i] = state = state * 1664525 + 1013904223;
        for (int width = 1; width < SIZE; width *= 2) {
            for (int i = 0; i < SIZE; i += 2 * width)
                merge(numbers + i, spare + i, width);
            memcpy(numbers, spare, sizeof numbers);
        }
        sum += numbers[SIZE / 3];
    }
    printf("%u\n", sum);
}
