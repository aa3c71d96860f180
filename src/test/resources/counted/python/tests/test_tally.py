import pytest
import tally

MANY = 300


def test_many():
    assert tally.count(range(MANY)) == MANY // 7 + 1


@pytest.mark.parametrize("size", [1, 7])
def test_few(size):
    assert tally.count(range(size)) == 1
