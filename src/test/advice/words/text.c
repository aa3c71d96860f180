#include "text.h"

unsigned next_random(void) {
    static unsigned state = 1;
    state = state * 1664525 + 1013904223;
    return state >> 8;
}

int is_letter(int c) {
    return (unsigned) ((c | 32) - 'a') < 26;
}

int to_lower(int c) {
    return (unsigned) (c - 'A') < 26 ? c + 32 : c;
}
