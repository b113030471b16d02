"""Random deals, for questions that are past the budget. Whole batches are dealt and judged at once, as arrays."""

import os
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np

from cardodds.games.deals.layers import Predeal, free_ranks
from cardodds.games.deals.nodes import LENGTH, Array, Node, conjuncts, operate, walk
from cardodds.progress import track

BATCH = 1 << 16
DEALS = 20_000_000
MOST_OPERATIONS = 10_000_000_000  # deals times operands: a very long script gets fewer deals
Hands = dict[tuple[int, int], Array]  # the holding of a seat in a suit, in each deal


def simulate(
    condition: Node, value: Node, predeal: Predeal, seed: int, deals: int | None = None, threads: int | None = None
) -> tuple[int, Counter[int]]:
    """The number of deals made, and how many of those that meet the condition have each value.

    Each batch has its own stream of random numbers, so the threads make no difference.
    """
    size = 1 + sum(len(node.operands) for node in walk([condition, value]))
    deals = deals or min(DEALS, MOST_OPERATIONS // size)
    sizes = [min(BATCH, deals - done) for done in range(0, deals, BATCH)]
    job = partial(batch, list(conjuncts(condition)), value, sorted(condition.seats | value.seats), predeal)
    found: Counter[int] = Counter()
    pool = ThreadPoolExecutor(threads or os.cpu_count())
    try:
        for future in track([pool.submit(job, (seed, index), size) for index, size in enumerate(sizes)], "Simulating"):
            found.update(future.result())
    finally:
        pool.shutdown(cancel_futures=True)
    return deals, found


def batch(
    filters: Sequence[Node], value: Node, seats: Sequence[int], predeal: Predeal, seed: tuple[int, int], size: int
) -> dict[int, int]:
    spare = size // 32 + 64
    hands, fair = deal_batch(seats, predeal, np.random.SFC64(seed), size + spare)
    kept = np.flatnonzero(fair)[:size]
    wanted = np.zeros(len(fair), bool)
    wanted[kept] = True
    for condition in filters:
        wanted &= values_of(condition, hands) != 0
        if 4 * np.count_nonzero(wanted) < len(wanted):
            kept = np.flatnonzero(wanted)
            hands, wanted = {place: held[kept] for place, held in hands.items()}, wanted[kept]
    values, counts = np.unique(np.broadcast_to(values_of(value, hands), wanted.shape)[wanted], return_counts=True)
    return dict(zip(values.tolist(), counts.tolist(), strict=True))


def deal_batch(seats: Sequence[int], predeal: Predeal, bits: np.random.SFC64, size: int) -> tuple[Hands, Array]:
    """Deal each card to one of the places still vacant, which are numbered seat by seat; and say which deals are fair.

    Sixteen random bits choose the place. They do not divide evenly among the places, so a deal that meets one of the
    few left over, about one deal in a hundred, is not fair and must be left out.
    """
    rooms = [13 - sum(map(int.bit_count, predeal[seat])) for seat in seats]
    ends = np.repeat(np.cumsum(rooms, dtype=np.uint8)[:, None], size, axis=1)
    vacant = sum(len(free_ranks(predeal, suit)) for suit in range(4))
    hands, fair = Hands(), np.ones(size, bool)
    for suit in range(4):
        # Row i has the cards of the first i + 1 seats, in two bytes.
        cards = np.zeros((2, len(seats), size), np.uint8)
        for rank in free_ranks(predeal, suit):
            draw = bits.random_raw(size // 4 + 1).astype("<u8", copy=False).view("<u2")[:size]
            place = (draw // (0xFFFF // vacant)).astype(np.uint8)
            fair &= place < vacant
            taken = (place < ends).view(np.uint8)
            ends -= taken
            taken *= rank if rank < 256 else rank >> 8
            cards[int(rank >= 256)] |= taken
            vacant -= 1
        held = np.diff(cards[1].astype(np.uint16) << 8 | cards[0], axis=0, prepend=np.uint16(0))
        hands |= {(seat, suit): held[index] | predeal[seat][suit] for index, seat in enumerate(seats)}
    return hands, fair


def values_of(root: Node, hands: Hands) -> Array:
    """The expression in every deal. Each array is let go once nothing more needs it."""
    nodes = walk([root])
    uses = Counter(operand for node in nodes for operand in node.operands)
    known: dict[Node, Array] = {}

    def value(node: Node) -> Array:
        if node not in known:
            known[node] = operate(node.op, map(value, node.operands)) if node.operands else leaf_values(node, hands)
        uses[node] -= 1
        return known[node] if uses[node] > 0 else known.pop(node)

    return value(root)


def leaf_values(leaf: Node, hands: Hands) -> Array:
    if leaf.op == "number":
        return leaf.table
    if leaf.op == "holding":
        return leaf.table.take(hands[leaf.place], mode="wrap")
    entry = np.zeros((), np.uint16)
    for place in sorted(leaf.places):
        entry = 14 * entry + LENGTH.astype(np.uint16).take(hands[place], mode="wrap")
    return leaf.table.take(entry, mode="wrap").astype(np.int32)
