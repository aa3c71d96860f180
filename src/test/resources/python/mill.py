def grind(n):
    total = 0
    for i in range(n):
        total += i * i % 7
    return total


def fib(n):
    if n < 2:
        return n
    first = fib(n - 1)
    return first + fib(n - 2)


def main():
    grind(2_000_000)
    fib(29)
    grind(1_000_000)


main()
