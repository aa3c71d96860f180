/* Each loop has its entries and iterations beside its condition. */
#include <stdio.h>
#include <string.h>

volatile int sink;
volatile int three = 3, ten = 10, hundred = 100;
char text[64] = "abcdefg";

__attribute__((noinline)) static void nested(int rows, int columns) {
    sink = 0;
    for (int i = 0; i < rows; i++) { // 2 200
        sink = i;
        for (int j = 0; j < columns; j++) { // 200 600
            sink = j;
        }
    }
}

__attribute__((noinline)) static void digits(int n) {
    sink = 0;
    do {
        sink = n;
        n /= 10;
    } while (n > 0); // 100 190
}

__attribute__((noinline)) static void calls_a_library(int times) {
    sink = 0;
    while (times-- > 0) { // 1 10
        puts(text);
    }
}

__attribute__((noinline)) static int depth(int n, int width) {
    sink = 0;
    for (int i = 0; i < width; i++) { // 4 40
        sink = i;
    }
    sink = n > 0 ? depth(n - 1, width) : 0;
    return n;
}

__attribute__((noinline)) static void no_loop(int n) {
    switch (n % 3) {
    case 0:
        sink = 1;
    case 1:
        if (n > 50)
            sink = 2;
    default:
        sink = 3;
    }
}

int main(void) {
    nested(hundred, three);
    nested(hundred, three);
    int count = hundred;
    for (int n = 0; n < count; n++) { // 1 100
        digits(n);
        no_loop(n);
    }
    calls_a_library(ten);
    for (int n = 0; n < count; n++) sink = n; // 1 100
    for (int n = 0; n < count; n += 2) sink = n; // 1 50
    depth(three, ten);
}
