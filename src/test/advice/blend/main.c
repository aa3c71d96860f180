/* Composites spans of pixels, each with the blend mode of its layer. Most layers are plain. */
#include <stdio.h>
#include <stdlib.h>

#define SIZE 20000

typedef unsigned (*blend_mode)(unsigned below, unsigned above);

static unsigned over(unsigned below, unsigned above) {
    return (below + 3 * above) / 4;
}

static unsigned multiply(unsigned below, unsigned above) {
    return below * above / 255;
}

static unsigned screen(unsigned below, unsigned above) {
    return 255 - (255 - below) * (255 - above) / 255;
}

static unsigned char canvas[SIZE];
static unsigned char layer[SIZE];
static blend_mode modes[SIZE];

static void composite(void) {
    for (int i = 0; i < SIZE; i++)
        canvas[i] = modes[i](canvas[i], layer[i]);
}

int main(int argc, char **argv) {
    for (int i = 0; i < SIZE; i++) {
        int span = i / 100 % 20;
        modes[i] = span == 3 ? multiply : span == 11 ? screen : over;
        layer[i] = i * 7;
    }
    unsigned sum = 0;
    for (int round = atoi(argv[argc - 1]); round > 0; round--) {
        composite();
        sum += canvas[round % SIZE];
    }
    printf("%u\n", sum);
}
