"""Control flow with known counts. A comment gives a line's loop, as its trips for each entry, or its condition."""

import asyncio
import contextlib
import threading


def conditions(n, other=None):
    if n % 3 == 0:  # true 4 false 6
        pass
    elif not n % 2:  # true 3 false 3
        n += 0
    if n > 2 and (n < 5 or not n % 9):  # true 3 false 7
        n += 0
    if 2 < n <= 6:  # true 4 false 6
        n += 0
    if not (n < 1 or n > 7):  # true 7 false 3
        n += 0
    if other is None:  # true 8 false 2
        n += 0
    if not other is None:  # true 2 false 8  # noqa: E714
        n += 0
    if (m := n - 1) in (0, 1):  # true 2 false 8
        n += m
    return 1 if other is not None and other else 0  # true 1 false 9


def loops(n):
    for i in range(n):  # trips 0 3 40
        if i == 1:  # true 2 false 41
            continue
        if i == 50:  # true 0 false 41
            break
    k = 0
    while k < n:  # trips 0 3 5
        k += 1
        if k == 5:  # true 1 false 7
            break
    while True:  # trips 1 3 5
        k -= 1
        if k <= 0:  # true 3 false 6
            break
    return [
        i
        for i in range(n)
        if i % 2  # true 21 false 22
    ]


def nested():
    outer = 2
    while outer:  # trips 2
        while outer > 1:  # trips 1 0
            outer -= 1
            continue
        else:
            outer -= outer > 1
        for _ in "abc":  # trips 3 3
            pass
        outer, done = (outer, True) if "done" not in locals() else (0, done)  # noqa: F821
    return done


def returns_early(items):
    with contextlib.nullcontext():
        for item in items:  # trips 2 1
            if item:  # true 1 false 2
                return item
    return None


def fails(n):
    try:
        n = 1 // n
        for _ in range(2):  # trips 2
            n += 1
    except ZeroDivisionError:
        n = -1
    finally:
        n += 1
    return n


def spins(items):
    source = iter(items)
    with contextlib.suppress(StopIteration):
        while True:  # trips 4
            next(source)


def produces():
    n = 0
    while True:  # trips 3
        yield n
        n += 1


def delegates(n):
    yield from range(n)
    for i in range(n):  # trips 4
        yield i


def recurses(n):
    for _ in range(n):  # trips 2 1 0 1 0
        recurses(n - 1)


async def ticks(n):
    for i in range(n):  # trips 3 3
        await asyncio.sleep(0)
        yield i


async def waits():
    async for _ in ticks(3):  # trips 3 3
        await asyncio.sleep(0)


async def gathers():
    await asyncio.gather(waits(), waits())


def threaded():
    for _ in range(20_000):  # trips 20000 20000 20000
        pass


def main():
    for n in range(10):
        conditions(n, {0: 0, 1: 1}.get(n))
    for n in (0, 3, 40):
        loops(n)
    nested()
    returns_early([0, 1, 2])
    returns_early([0])
    fails(0)
    fails(1)
    spins([1, 2, 3])
    numbers = produces()
    sum(next(numbers) for _ in range(3))  # trips 3
    list(delegates(4))
    recurses(2)
    asyncio.run(gathers())
    threads = [threading.Thread(target=threaded) for _ in range(3)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()


main()
