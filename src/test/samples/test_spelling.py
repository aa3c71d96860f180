import re
from pathlib import Path

import pytest
import spelling

WORDS = list(dict.fromkeys(re.findall("[a-z]+", Path("LICENSE").read_text().lower())))


@pytest.fixture(scope="module")
def dictionary():
    return spelling.learn(WORDS)


@pytest.mark.parametrize("right", ["license", "copyright", "redistribution", "work"])
def test_a_missing_letter_is_put_back(dictionary, right):
    assert spelling.correct(dictionary, right[:2] + right[3:]) == right


def test_known_words_stay(dictionary):
    assert [spelling.correct(dictionary, word) for word in WORDS] == WORDS


def test_any_distance_will_do():
    assert spelling.correct(spelling.learn(WORDS[:60], spelling.mismatches), "apacxe") == "apache"
