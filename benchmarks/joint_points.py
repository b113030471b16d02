"""The joint table of your points and your partner's, beside icepool's deal of two hands."""

from fractions import Fraction

from benchmarks.harness import Case


def ours(_: int) -> dict[tuple[int, int], Fraction]:
    from cardodds import compute

    return {pair: chance for pair, chance in compute("joint-points").column("probability").items() if chance}


def theirs(_: int) -> dict[tuple[int, int], Fraction]:
    """A new deck and a new evaluator each time, since icepool keeps its results in both."""
    from icepool import Deck, MultisetEvaluator

    class Points(MultisetEvaluator):
        def initial_state(self, order, outcomes, *sizes):
            return 0, 0

        def next_state(self, state, order, value, held):
            return state[0] + value * held[0], state[1] + value * held[1]

    pairs = Points().evaluate(Deck({0: 36, 1: 4, 2: 4, 3: 4, 4: 4}).deal((13, 13)))
    total = pairs.denominator()
    return {tuple(pair): Fraction(ways, total) for pair, ways in pairs.items()}


CASES = [Case("Joint table of points", "icepool", ours, theirs, target=3, runs=9)]
