from fractions import Fraction
from itertools import combinations, product

import pytest

from cardodds import compute

ORDER = "TJQKA"


def stuck(hands, leader, lead):
    """Play the suit out. Seat 0 is stuck if it is ever on lead with none of the suit left."""
    outcomes = []
    for cards in product(*([lead] if seat == leader else hand or [""] for seat, hand in enumerate(hands))):
        winner = cards.index(max(filter(None, cards), key=ORDER.index))
        left = [hand.replace(card, "") for hand, card in zip(hands, cards, strict=True)]
        outcomes.append(stuck(left, winner, left[winner]) if left[winner] else winner == 0)
    return any(outcomes)


@pytest.mark.parametrize(("low", "high"), list(combinations(ORDER, 2)))
def test_each_lead_matches_playing_the_suit_out(low, high):
    out = "".join(card for card in ORDER if card not in (low, high))
    layouts = [[low + high, out.replace(singleton, ""), singleton] for singleton in out]
    row = compute("two-one-ending")[high + low]
    for column, lead in (("lead_low", low), ("lead_high", high)):
        assert row[column] == Fraction(sum(not stuck(hands, 0, lead) for hands in layouts), 3)
    lower = sum(ORDER.index(card) < ORDER.index(low) for card in out)
    assert row["low_loses"] == [1, 1, Fraction(1, 3), 0][lower]


def test_the_better_lead():
    table = compute("two-one-ending")
    assert [table[holding]["better"] for holding in ("q a", "10 A", "JT")] == ["low", "high", "either"]


def test_three_cards_between_two_opponents():
    splits = [len(set(seats)) == 2 for seats in product("ab", repeat=3)]
    assert compute("two-one-ending").facts["two_one"] == Fraction(sum(splits), len(splits))
