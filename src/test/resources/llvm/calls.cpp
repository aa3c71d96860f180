extern "C" int abs(int), putchar(int);
struct Shape { virtual int area() const = 0; };
struct Square : Shape { int area() const override { return 4; } };
struct Circle : Shape { int area() const override { return 3; } };
static int half(int n) { return n / 2; }
int twice(int n) { return n * 2; }
Square square;
Circle circle;
Shape *volatile shapes[] = {&square, &square, &circle};
int (*volatile steps[])(int) = {half, twice, abs, half, putchar};
char from[64], to[64];
int main(int argc, char **) {
    int sum = 0;
    for (int i = 0; i < 300; i++) {
        sum += shapes[i % 3]->area() + steps[i % 4](i);
        if (i % 5 == 0 && argc > 0) __builtin_memcpy(to, from, (i % 3 + argc) * 4);
#ifdef WIDE // For a bitmap of several bytes.
        sum += (i % 2 || i % 3) && (i % 5 || i % 7) && (i % 11 || i % 13) && (i % 17 || i % 19);
#endif
    }
    return sum == 0;
}
