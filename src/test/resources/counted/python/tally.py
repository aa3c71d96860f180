def classify(number):
    if number % 7 == 0:
        return 1
    return 0


def count(numbers):
    total = 0
    for number in numbers:
        total += classify(number)
    return total
