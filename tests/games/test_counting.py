from fractions import Fraction
from itertools import product

from cardodds.games.cards import high_to_low
from cardodds.games.counting import at_least, at_most, chances


def test_running_totals_match_every_throw_of_two_dice():
    throws = list(map(sum, product(range(1, 7), repeat=2)))
    chance = chances({total: throws.count(total) for total in range(14)})
    assert at_most(chance) == {n: Fraction(sum(throw <= n for throw in throws), 36) for n in range(14)}
    assert at_least(chance) == {n: Fraction(sum(throw >= n for throw in throws), 36) for n in range(14)}


def test_small_cards_come_last():
    assert high_to_low("x 2 10 k") == "KT2X"
