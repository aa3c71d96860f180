/* Finds the nearest of 16 colours for each pixel. The number of channels is known only at run time. */
#include <stdio.h>
#include <stdlib.h>

#define PIXELS 2000
#define COLOURS 16

int channels = 3;
static int pixels[PIXELS * 4];
static int palette[COLOURS * 4];

static int distance(const int *a, const int *b) {
    int sum = 0;
    for (int c = 0; c < channels; c++)
        sum += (a[c] - b[c]) * (a[c] - b[c]);
    return sum;
}

static int nearest(const int *pixel) {
    int best = 1 << 30;
    for (int k = 0; k < COLOURS; k++) {
        int ranked = distance(pixel, palette + k * channels) * COLOURS + k;
        best = ranked < best ? ranked : best;
    }
    return best % COLOURS;
}

int main(int argc, char **argv) {
    for (int i = 0; i < PIXELS * channels; i++)
        pixels[i] = rand() % 256;
    long sum = 0;
    for (int round = atoi(argv[argc - 1]); round > 0; round--) {
        for (int i = 0; i < COLOURS * channels; i++)
            palette[i] = rand() % 256;
        for (int i = 0; i < PIXELS; i++)
            sum += nearest(pixels + i * channels);
    }
    printf("%ld\n", sum);
}
