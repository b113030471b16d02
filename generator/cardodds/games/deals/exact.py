"""Exact chances: the choice of method, and the two methods that need a single diagram."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction

from cardodds.games.deals.budget import Budget, OverBudget
from cardodds.games.deals.builder import Builder, cards_held, is_full
from cardodds.games.deals.diagrams import ways_to_finish
from cardodds.games.deals.layers import Predeal, adds_cards, alike_ranks, deals, rank_layers, suit_layer
from cardodds.games.deals.nodes import (
    CHAINS,
    HOLDINGS,
    LENGTH,
    Node,
    bracketed,
    conjuncts,
    evaluate,
    grouped,
    holding,
    number,
    operation,
    walk,
)
from cardodds.games.deals.sides import count_by_sides


def exact_chances(condition: Node, value: Node, predeal: Predeal) -> dict[int, Fraction]:
    """For each number that `value` can be, the chance that it is so and that the condition holds."""
    budget = Budget()
    condition, value = (with_hands_known(node, predeal) for node in (condition, value))
    seats = sorted(condition.seats | value.seats)
    dealt = [sum(map(int.bit_count, hand)) for hand in predeal]
    total = deals(52 - sum(dealt), [13 - dealt[seat] for seat in seats])
    ways = count(list(conjuncts(condition)), value, seats, predeal, budget)
    return {result: Fraction(ways[result], total) for result in sorted(ways) if ways[result]}


def count(filters: list[Node], value: Node, seats: Sequence[int], predeal: Predeal, budget: Budget) -> Counter[int]:
    """The ways to deal to these seats so that every filter holds, for each number that `value` can be."""
    leaves = leaves_of([*filters, value])
    if len(seats) != 1 and all(map(adds_cards, leaves)):
        with suppress(OverBudget):
            return count_by_rank(filters, value, seats, predeal, budget)
    folded = fold([*filters, value], budget)
    filters, value = [folded[node] for node in filters], folded[value]
    if len(seats) == 1:
        return count_one_hand(filters, value, seats[0], predeal, budget)
    return count_by_sides(filters, value, seats, predeal, budget)


def count_by_rank(
    filters: list[Node], value: Node, seats: Sequence[int], predeal: Predeal, budget: Budget
) -> Counter[int]:
    """Deal only the cards that count, then fill up the hands with the others in any way."""
    layers, others = rank_layers(leaves_of([*filters, value]), seats, predeal, budget)
    sizes = [cards_held(seat) for seat in seats]
    fits = [bracketed("<=", size, number(13)) for size in sizes]
    diagram, outputs = Builder(layers, budget).results([*filters, *fits], [value, *sizes])
    endings = diagram.values[:, [outputs.index(node) for node in (value, *sizes)]]
    budget.spend(100 * len(endings))
    ways: Counter[int] = Counter()
    counts = ways_to_finish(diagram, [layer.ways for layer in layers], budget)
    for (result, *held), count in zip(endings.tolist()[1:], counts[1:], strict=True):
        ways[result] += count * deals(others, [13 - cards for cards in held])
    return ways


def count_one_hand(filters: list[Node], value: Node, seat: int, predeal: Predeal, budget: Budget) -> Counter[int]:
    leaves = leaves_of([*filters, value])
    layers = [
        suit_layer(suit, alike_ranks(leaves, predeal, suit, budget), [seat], predeal, budget) for suit in range(4)
    ]
    diagram, _ = Builder(layers, budget).results([is_full(seat), *filters], [value])
    counts = ways_to_finish(diagram, [layer.ways for layer in layers], budget)
    return Counter(dict(zip(diagram.values[1:, 0].tolist(), counts[1:], strict=True)))


def leaves_of(roots: Sequence[Node]) -> list[Node]:
    return [node for node in walk(roots) if node.places and not node.operands]


def with_hands_known(root: Node, predeal: Predeal) -> Node:
    """The expression with numbers in place of whatever it asks about a hand that is predealt in full."""
    full = {seat for seat, hand in enumerate(predeal) if sum(map(int.bit_count, hand)) == 13}
    known: dict[Node, Node] = {}
    for node in walk([root]):
        if not node.seats & full:
            known[node] = node
        elif node.operands:
            known[node] = operation(node.op, *(known[operand] for operand in node.operands))
        else:
            seat, suit = node.place
            entry = predeal[seat][suit] if node.op == "holding" else tuple(LENGTH[list(predeal[seat])])
            known[node] = number(int(node.table[entry]))
    return known[root]


def fold(roots: Sequence[Node], budget: Budget) -> dict[Node, Node]:
    """Each expression with its parts that look at a single holding, such as a test for a stopper, made into tables."""
    folded: dict[Node, Node] = {}

    def as_table(node: Node) -> Node:
        budget.spend(5000 * len(node.operands))
        known = {leaf: leaf.table[HOLDINGS] for leaf in node.operands if leaf.places}
        return holding(*node.place, evaluate(node, known))

    def folding(op: str, operands: Sequence[Node]) -> Node:
        node = bracketed(op, *operands)
        return as_table(node) if len(node.places) == 1 and node.operands else node

    for node in walk(roots):
        operands = [folded[operand] for operand in node.operands]
        if node.op in CHAINS:
            groups = grouped(operands, lambda each: (each.places, each.reads) if len(each.places) == 1 else each)
            operands = [part for group in groups for part in (group if len(group) == 1 else [folding(node.op, group)])]
        folded[node] = folding(node.op, operands) if operands else node
    return folded
