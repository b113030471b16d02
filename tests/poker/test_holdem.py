from fractions import Fraction
from itertools import chain, combinations, permutations, product
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from phevaluator import evaluate_cards

from cardodds import CardoddsError, compute
from cardodds.games.poker import boards, random_opponent
from cardodds.games.poker.notation import DECK, holdings, read_cards, suit_masks
from cardodds.games.poker.showdown import showdowns
from cardodds.games.poker.strength import FLUSH, rank_strength, with_card

CARDS = [rank + suit for rank in "AKQJT98765432" for suit in "shdc"]
# Thin decks make straight flushes, four of a kind and split pots common.
DECKS = [CARDS, CARDS[:24], CARDS[:4] + CARDS[32:], [card for card in CARDS if card[1] in "sh"]]
shuffled = st.sampled_from(DECKS).flatmap(st.permutations)


def play_every_board(hands, board):
    """Each hand's wins, ties, losses and pots, by phevaluator."""
    tally = [[0, 0, 0, Fraction(0)] for _ in hands]
    rest = [card for card in CARDS if card not in set(chain(board, *hands))]
    for to_come in combinations(rest, 5 - len(board)):
        numbers = [evaluate_cards(*hand, *board, *to_come) for hand in hands]
        sharers = numbers.count(min(numbers))
        for row, number in zip(tally, numbers, strict=True):
            row[2 if number > min(numbers) else sharers > 1] += 1
            row[3] += Fraction(number == min(numbers), sharers)
    return tally


def results(table):
    return [[row["wins"], row["ties"], row["losses"], row["equity"] * table.facts["boards"]] for row in table]


def test_strengths_rank_hands_as_phevaluator_does():
    random = Random(1)
    hands = [random.sample(deck, 7) for deck in DECKS for _ in range(5000)]
    cards = [read_cards("".join(hand)) for hand in hands]
    held = [np.zeros(len(hands), dtype=np.int32)] * 4
    for ranks in np.array(cards)[:, :, 0].T:
        held = with_card(held, ranks)
    ours = np.maximum(rank_strength(held), FLUSH[[suit_masks(hand) for hand in cards]].max(axis=1))
    theirs = [-evaluate_cards(*hand) for hand in hands]
    assert np.array_equal(np.unique(ours, return_inverse=True)[1], np.unique(theirs, return_inverse=True)[1])


@given(shuffled, st.integers(2, 9), st.integers(3, 5))
def test_equity_matches_phevaluator_on_every_board(deck, players, shown):
    board, hands = deck[:shown], [deck[5 + 2 * seat : 7 + 2 * seat] for seat in range(players)]
    table = compute("holdem-equity", hands=["".join(hand) for hand in hands], board="".join(board))
    assert results(table) == play_every_board(hands, board)


def test_equity_with_two_board_cards_matches_phevaluator():
    hands = [["As", "5s"], ["Ah", "Kh"], ["4d", "4s"]]
    table = compute("holdem-equity", hands="As5s,AhKh,4d4s", board="3s2h")
    assert results(table) == play_every_board(hands, ["3s", "2h"])


@pytest.mark.parametrize("board", [[], ["7s"]])
def test_equity_is_the_mean_over_the_next_card(board):
    def equity(cards):
        return compute("holdem-equity", hands="AsKs,QhQd,8s7h", board=cards)["AsKs"]["equity"]

    rest = [card for card in CARDS if card not in ["As", "Ks", "Qh", "Qd", "8s", "7h", *board]]
    assert equity(board) == sum(equity([*board, card]) for card in rest) / len(rest)


@given(shuffled, st.integers(2, 9), st.integers(0, 5), st.permutations("shdc"))
def test_shares_add_up_whatever_the_suits_are_called(deck, players, shown, suits):
    hands, board = ",".join(deck[5 + 2 * n] + deck[6 + 2 * n] for n in range(players)), "".join(deck[:shown])
    table = compute("holdem-equity", hands=hands, board=board)
    assert sum(table.column("equity").values()) == 1
    assert all(row["wins"] + row["ties"] + row["losses"] == table.facts["boards"] for row in table)
    rename = str.maketrans("shdc", "".join(suits))
    renamed = compute("holdem-equity", hands=hands.translate(rename), board=board.translate(rename))
    assert results(renamed) == results(table)


@pytest.mark.parametrize(
    ("hands", "wins", "ties", "total"),
    [
        ("AsAh,KdKc", 1_388_072, 6_538, 1_712_304),
        ("AsKs,QhQd", 787_966, 6_732, 1_712_304),
        ("AA,KK", 50_371_344, 285_228, 36 * 1_712_304),
    ],
)
def test_known_match_ups(hands, wins, ties, total):
    table = compute("holdem-equity", hands=hands)
    assert results(table)[0] == [wins, ties, total - wins - ties, wins + Fraction(ties, 2)]


@pytest.mark.parametrize(("hands", "choices"), [("AKs,QQ", 12), ("AKo,AK", 12 * 9), ("AsKs,JTs", 4), ("AA,AA", 6)])
def test_classes_are_summed_over_suits(hands, choices):
    def fits(pair, hand):
        ranks, suits = (pair[0][place] + pair[1][place] for place in (0, 1))
        return hand in ("".join(pair), ranks, ranks + ("s" if suits[0] == suits[1] else "o"))

    board = ["Qs", "9s", "2h", "3h"]
    pairs = list(combinations([card for card in CARDS if card not in board], 2))
    candidates = product(*([pair for pair in pairs if fits(pair, hand)] for hand in hands.split(",")))
    deals = [deal for deal in candidates if len(set(chain(*deal))) == 4]
    table = compute("holdem-equity", hands=hands, board=board)
    assert table.facts["suit_choices"] == len(deals) == choices
    assert results(table) == np.sum([play_every_board(deal, board) for deal in deals], axis=0).tolist()


@pytest.mark.parametrize(("hand", "ways"), [("77", 6), ("T9s", 4), ("T9o", 4 * 3), ("T9", 4 * 4)])
def test_a_class_stands_for_each_choice_of_suits(hand, ways):
    assert len(set(holdings(hand))) == ways
    assert len(DECK) == len(CARDS)


def test_other_spellings():
    table = compute("holdem-equity", hands="a♠ 10♥ vs. kqS", board="2c, 3c 10d")
    assert table.parameters == {"hands": ("AsTh", "KQs"), "board": "2c3cTd"}
    assert table["A♠10♥"] == table["AsTh"] != table["qks"]


@pytest.mark.parametrize(
    ("hands", "board", "message"),
    [
        ("AsAs,KdKc", "", "As is named twice"),
        ("AsAh,AsKc", "", "As is named twice"),
        ("AsAh,AsAh", "", "^As is named twice"),
        ("AsAh,KdKc", "Kd2c3c", "Kd is named twice"),
        ("AsXh,KdKc", "", "unknown rank 'X'"),
        ("AXs,QQ", "", "unknown rank 'X'"),
        ("AsAx,KdKc", "", "needs a suit"),
        ("AsAh,KdKc", "2c3", "needs a suit"),
        ("AsAh", "", "2 to 9 hands"),
        (",".join(rank + "s" + rank + "h" for rank in "23456789TJ"), "", "2 to 9 hands"),
        ("AsAh,", "", "not a hand of two cards"),
        ("AsAh KdKc", "", "not a hand of two cards"),
        ("AAs,KK", "", "a pair takes no s or o; write AA$"),
        ("AA,KK,QQ", "", "two hands only"),
        ("AA,AA", "As", "one deck cannot supply"),
        ("AsAh,KdKc", "2c3c4c5c6c7c", "0 to 5 cards"),
    ],
)
def test_bad_input_is_refused(hands, board, message):
    with pytest.raises(CardoddsError, match=message):
        compute("holdem-equity", hands=hands, board=board)


def test_outs_match_every_turn_and_river():
    deals = list(permutations(range(47), 2))
    table = compute("holdem-outs")
    assert list(table.column("turn")) == list(range(26))
    for row in table:
        outs = row["outs"]
        rivers = [river < outs for turn, river in deals if turn >= outs]
        assert row["turn"] == Fraction(len(deals) - len(rivers), len(deals))
        assert row["river"] == Fraction(sum(rivers), len(rivers))
        assert row["turn_or_river"] == Fraction(sum(min(deal) < outs for deal in deals), len(deals))
        assert row["river"] + row["rule_of_2_error"] == row["rule_of_2"] == Fraction("0.02") * outs
        assert row["turn_or_river"] + row["rule_of_4_error"] == row["rule_of_4"] == Fraction("0.04") * outs


def test_two_cells_are_not_as_pokerstars_prints_them():
    table = compute("holdem-outs")
    assert table[5]["turn_or_river"] == Fraction(5, 47) + Fraction(42, 47) * Fraction(5, 46) > Fraction("0.2035")
    assert table[16]["river"] == 1 - Fraction(30, 46) > Fraction("0.3435")


@pytest.fixture(scope="module")
def starting_hands():
    return compute("holdem-starting-hands")


def test_the_chart_holds_every_hand_and_averages_a_half(starting_hands):
    assert sorted(starting_hands.column("place").values()) == list(range(1, 170))
    assert sum(starting_hands.column("combinations").values()) == starting_hands.facts["total"] == 1326
    assert starting_hands.facts["mean"] == Fraction(1, 2)
    assert (starting_hands["AA"]["place"], starting_hands["23o"]["place"]) == (1, 169)
    assert round(starting_hands["AA"]["equity"], 3) == Fraction("0.852")  # as every published chart has it
    cells = {(row["grid_row"], row["grid_column"]): row["hand"] for row in starting_hands}
    assert list(cells) == list(product("AKQJT98765432", repeat=2))
    assert (cells["A", "K"], cells["K", "A"], cells["7", "7"]) == ("AKs", "AKo", "77")


@pytest.mark.parametrize("hand", ["AA", "T9s", "72o"])
def test_a_starting_hand_matches_its_showdowns_with_every_opponent(starting_hands, hand):
    mine = holdings(hand)[-1]
    deals = [(mine, theirs) for theirs in combinations([card for card in DECK if card not in mine], 2)]
    losses, wins, ties = showdowns(deals, ())[0]
    assert starting_hands[hand]["equity"] == (wins + Fraction(ties, 2)) / (wins + ties + losses)


@pytest.mark.parametrize("board", ["As Ks 7s 7h 2d", "9s 8s 7s 6s 6h", "As Ts 5s 3s 2s", "Qs Qh Qd Qc 4s"])
def test_margins_match_phevaluator(board):
    cards, shown = board.split(), read_cards(board)
    spades = suit_masks(shown)[0]
    row = (np.bincount([card.rank for card in shown], minlength=13) == boards.RANK_COUNTS).all(axis=1).argmax()
    kinds = np.flatnonzero((row == boards.ROW) & ((spades if spades.bit_count() >= 3 else 0) == boards.SUITED))
    margins = random_opponent.margins(kinds, *random_opponent.strength_tables())
    numbers = {hand: evaluate_cards(*hand, *cards) for hand in combinations(sorted(set(CARDS) - set(cards)), 2)}
    for hand in Random(1).sample(list(numbers), 40):
        leads = [number - numbers[hand] for other, number in numbers.items() if not set(other) & set(hand)]
        first, second = (rank + 13 * (suit == 0) for rank, suit in read_cards("".join(hand)))
        assert margins[first, second, 0] == np.sign(leads).sum()
