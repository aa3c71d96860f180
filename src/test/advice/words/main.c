/* Counts the words of a text in a hash table, with its helpers in another file. */
#include <stdio.h>
#include <stdlib.h>
#include "text.h"

#define SIZE 20000
#define SLOTS 4096

static char text[SIZE + 1];
static unsigned counts[SLOTS];

static void count_words(const char *at) {
    while (*at) {
        unsigned hash = 5381;
        while (is_letter(*at))
            hash = hash * 33 + to_lower(*at++);
        counts[hash % SLOTS]++;
        at += *at != 0;
    }
}

int main(int argc, char **argv) {
    for (int round = atoi(argv[argc - 1]); round > 0; round--) {
        for (int i = 0; i < SIZE; i++) {
            unsigned random = next_random();
            text[i] = i % 37 % 8 ? "etaoinshrdLUCMFW"[random % 16] : ' ';
        }
        count_words(text);
    }
    unsigned sum = 0;
    for (int i = 0; i < SLOTS; i++)
        sum = sum * 31 + counts[i];
    printf("%u\n", sum);
}
