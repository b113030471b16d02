"""Who wins a hold'em pot, over every board."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

import numpy as np

from cardodds.games.poker.boards import HELD, ROW, SUITED, count_boards
from cardodds.games.poker.notation import Cards, suit_masks
from cardodds.games.poker.strength import FLUSH, Array, rank_strength, with_card

Deal = Sequence[Cards]  # each player's hole cards


def showdown(deal: Deal, board: Cards) -> Array:
    """For each player, the boards on which they lose (at 0), win alone (at 1), or share the pot 2, 3, ... ways."""
    ranks = np.array([[card.rank for card in hand] for hand in deal])
    by_rank = rank_strength(with_card(with_card(HELD, ranks[:, :1]), ranks[:, 1:]))
    in_suit = np.array([suit_masks(hand) for hand in deal])
    results = np.zeros((len(deal), len(deal) + 1), dtype=np.int64)
    for suit, ways in enumerate(count_boards(board, tuple(chain(*deal)))):
        kinds = np.flatnonzero(ways)
        strengths = np.maximum(by_rank.take(ROW[kinds], axis=1), FLUSH[SUITED[kinds] | in_suit[:, suit, None]])
        best = strengths == strengths.max(axis=0)
        for result, sharers in zip(results, best * best.sum(axis=0), strict=True):
            np.add.at(result, sharers, ways[kinds])
    return results


def showdowns(deals: Sequence[Deal], board: Cards) -> list[list[int]]:
    """The sum of `showdown` over the deals. Those that differ only in the names of the suits are played once."""
    patterns = [tuple(sorted(zip(*map(suit_masks, (*deal, board)), strict=True))) for deal in deals]
    example = dict(zip(patterns, deals, strict=True))
    results = [times * showdown(example[pattern], board) for pattern, times in Counter(patterns).items()]
    total: list[list[int]] = np.sum(results, axis=0).tolist()
    return total
