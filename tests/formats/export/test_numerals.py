import numpy as np
import pytest

from game.formats.export.numerals import spelled


@pytest.mark.parametrize("count", [0, 1, 3000])
@pytest.mark.parametrize("decimals", [2, 3])
def test_numbers_read_back_as_they_were_rounded(count, decimals):
    rows = np.random.default_rng(count).uniform(-1, 1, (count, 3)) * (1.5, 900, 10**5)
    rows[::3] = rows[::3].round()
    lines = spelled("M{} {},{}\n", rows, decimals).decode().splitlines()
    read = [list(map(float, line[1:].replace(",", " ").split())) for line in lines]
    assert read == rows.round(decimals).tolist()


def test_there_are_no_needless_zeros_or_signs():
    rows = np.array([[10], [0.5], [-0.5], [-0.001], [2.999], [1.05]])
    assert spelled("{} ", rows, 2) == b"10 0.5 -0.5 0 3 1.05 "
