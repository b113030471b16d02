"""The five-card table against icepool, and a heads-up match-up against eval7. Neither side keeps a result."""

from collections import Counter
from itertools import combinations

from benchmarks.harness import Case
from cardodds import compute

SHAPES = {
    (4, 1): "four of a kind",
    (3, 2): "full house",
    (3, 1, 1): "three of a kind",
    (2, 2, 1): "two pair",
    (2, 1, 1, 1): "one pair",
}


def our_table(_size):
    return compute("poker-hands").column("ways")


def icepool_table(_size):
    """Deal from a deck of ranks, and again from one suit for the flushes: quicker than tracking suits."""
    import icepool

    class Hand(icepool.MultisetEvaluator):
        def initial_state(self, order, outcomes, *sizes):
            if order != icepool.Order.Ascending:
                raise icepool.UnsupportedOrder
            return (), 0, False

        def next_state(self, state, order, rank, held):
            shape, run, straight = state
            run = run + 1 if held else 0
            straight = run == 5 or straight or (run == 4 and rank == 5 and "low")
            if rank == 14 and straight == "low":
                straight = held > 0
            return tuple(sorted((*shape, held), reverse=True)) if held else shape, run, straight

        def final_outcome(self, state, order, outcomes, *sizes):
            shape, _, straight = state
            return "straight" if straight else SHAPES.get(shape, "high card")

    ways = dict(Hand().evaluate(icepool.Deck(range(2, 15), times=4).deal(5)).items())
    one_suit = Hand().evaluate(icepool.Deck(range(2, 15)).deal(5))
    for unsuited, suited in ("straight", "straight flush"), ("high card", "flush"):
        ways[suited] = 4 * one_suit.quantity(unsuited)
        ways[unsuited] -= ways[suited]
    return ways


def our_match_up(_size):
    row = compute("holdem-equity", hands="AsKs,QhQd")["AsKs"]
    return row["wins"], row["ties"], row["losses"]


def eval7_match_up(_size):
    """Every board through eval7's evaluator. Its own exact function is for complete boards only."""
    from eval7 import Card, Deck, evaluate

    first, second = (Card("As"), Card("Ks")), (Card("Qh"), Card("Qd"))
    rest = [card for card in Deck().cards if card not in first + second]
    leads = Counter(evaluate(first + board) - evaluate(second + board) for board in combinations(rest, 5))
    wins = sum(boards for lead, boards in leads.items() if lead > 0)
    return wins, leads[0], leads.total() - wins - leads[0]


CASES = [
    Case("Five-card poker table", "icepool", our_table, icepool_table, target=3, runs=9),
    Case("Hold'em match-up, every board", "eval7", our_match_up, eval7_match_up, target=20),
]
