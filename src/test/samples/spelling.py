"""Suggests corrections for a word, from a tree of words in which each branch is an edit distance."""

from collections.abc import Callable, Iterable, Iterator

Distance = Callable[[str, str], int]


def edits(one: str, other: str) -> int:
    """The fewest letters to insert, delete or replace."""
    above = list(range(len(other) + 1))
    for row, letter in enumerate(one, 1):
        current = [row]
        for column, other_letter in enumerate(other, 1):
            if letter == other_letter:
                current.append(above[column - 1])
            else:
                current.append(1 + min(above[column - 1], above[column], current[-1]))
        above = current
    return above[-1]


def mismatches(one: str, other: str) -> int:
    """The places at which two words differ."""
    return sum(a != b for a, b in zip(one, other, strict=False)) + abs(len(one) - len(other))


class Dictionary:
    def __init__(self, word: str, distance: Distance) -> None:
        self.word = word
        self.distance = distance
        self.children: dict[int, Dictionary] = {}

    def add(self, word: str) -> None:
        node = self
        while (gap := node.distance(word, node.word)) in node.children:
            node = node.children[gap]
        if gap > 0:
            node.children[gap] = Dictionary(word, self.distance)

    def near(self, word: str, limit: int) -> Iterator[tuple[int, str]]:
        waiting = [self]
        while waiting:
            node = waiting.pop()
            gap = node.distance(word, node.word)
            if gap <= limit:
                yield gap, node.word
            waiting += [child for step, child in node.children.items() if abs(step - gap) <= limit]


def learn(words: Iterable[str], distance: Distance = edits) -> Dictionary:
    first, *rest = words
    dictionary = Dictionary(first, distance)
    for word in rest:
        dictionary.add(word)
    return dictionary


def correct(dictionary: Dictionary, word: str) -> str:
    for limit in range(3):
        if found := sorted(dictionary.near(word, limit)):
            return found[0][1]
    return word
