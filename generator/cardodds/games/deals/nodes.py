"""A question as the engines see it: arithmetic on what each seat holds in each suit.

Equal expressions are one object, so a name used many times is worked out once.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import reduce
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Item = TypeVar("Item")

HOLDINGS = np.arange(1 << 13)  # a holding has one bit for each rank, the two lowest
LENGTH = np.bitwise_count(HOLDINGS).astype(np.int32)
CHAINS = ("+", "and", "or")  # these take any number of operands
LONGEST_CHAIN = 1000
COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")


def quotient(top: Array, bottom: Array) -> Array:
    """Rounded towards zero. A zero divisor gives 0 here; `divides_by_zero` finds out if that ever matters."""
    size = np.abs(top, dtype=np.int64) // np.maximum(np.abs(bottom, dtype=np.int64), 1)
    return np.asarray(size * np.sign(top) * np.sign(bottom)).astype(np.int32)


OPERATORS: dict[str, Callable[..., Array]] = {
    "+": np.add,
    "*": np.multiply,
    "/": quotient,
    "%": lambda top, bottom: np.subtract(top, np.multiply(quotient(top, bottom), bottom)),
    "==": np.equal,
    "!=": np.not_equal,
    "<": np.less,
    "<=": np.less_equal,
    ">": np.greater,
    ">=": np.greater_equal,
    "and": np.logical_and,
    "or": np.logical_or,
    "?": np.where,
}


@dataclass(frozen=True, eq=False, repr=False)
class Node:
    """An `op` on `operands`, or a leaf: a "number", or a `table` of one "holding" or of a seat's "shape"."""

    op: str
    operands: tuple["Node", ...] = ()
    table: Array = field(default_factory=lambda: np.zeros((), np.int32))
    places: frozenset[tuple[int, int]] = frozenset()  # each seat and suit that it looks at
    reads: frozenset[str] = frozenset()  # "lengths" for leaves that see nothing else, "honours" for the others
    depth: int = 0

    @property
    def seats(self) -> frozenset[int]:
        return frozenset(seat for seat, _ in self.places)

    @property
    def place(self) -> tuple[int, int]:
        return min(self.places)

    @property
    def is_truth(self) -> bool:
        """Whether it is plainly 0 or 1."""
        if self.operands:
            return self.op in (*COMPARISONS, "and", "or")
        return self.op == "shape" or bool(np.isin(self.table, (0, 1)).all())


NODES: WeakValueDictionary[Hashable, Node] = WeakValueDictionary()


def shared(node: Node) -> Node:
    return NODES.setdefault((node.op, node.operands, node.places, node.table.tobytes()), node)


def number(value: int) -> Node:
    return shared(Node("number", table=np.array(value, np.int32)))


FALSE, TRUE = number(0), number(1)


def holding(seat: int, suit: int, table: Array) -> Node:
    """The entry of `table` for the seat's holding in the suit."""
    if (table == table[0]).all():
        return number(table[0])
    reads = "lengths" if (table == table[(1 << LENGTH) - 1]).all() else "honours"
    return shared(Node("holding", (), table.astype(np.int32), frozenset({(seat, suit)}), frozenset({reads})))


def shape(seat: int, table: Array) -> Node:
    """The entry of `table` for the seat's four suit lengths."""
    places = frozenset((seat, suit) for suit in range(4))
    return shared(Node("shape", (), table.astype(np.int8), places, frozenset({"lengths"})))


def operate(op: str, values: Iterable[Array]) -> Array:
    """One operator on arrays of 32-bit integers, which wrap round."""
    return np.asarray(reduce(OPERATORS[op], values) if op in CHAINS else OPERATORS[op](*values), np.int32)


def bracketed(op: str, *operands: Node) -> Node:
    """An operation on exactly these operands."""
    if op in CHAINS and len(operands) == 1:
        return operands[0] if op == "+" else truth(operands[0])
    places = frozenset[tuple[int, int]]().union(*(operand.places for operand in operands))
    if not places:
        return number(int(operate(op, (operand.table for operand in operands))))
    reads = frozenset[str]().union(*(operand.reads for operand in operands))
    return shared(Node(op, operands, places=places, reads=reads, depth=1 + max(each.depth for each in operands)))


def operation(op: str, *operands: Node) -> Node:
    """An operation, with chains made flat and multiples of sums multiplied out."""
    if op == "*":
        factor, other = sorted(operands, key=lambda operand: operand.op != "number")
        if factor.op == "number" and other.op == "+":
            return operation("+", *(bracketed("*", factor, term) for term in other.operands))
    if op in CHAINS and sum(len(operand.operands) for operand in operands) <= LONGEST_CHAIN:
        operands = tuple(part for operand in operands for part in (operand.operands if operand.op == op else [operand]))
    return bracketed(op, *operands)


def minus(node: Node) -> Node:
    return operation("*", number(-1), node)


def truth(node: Node) -> Node:
    return node if node.is_truth else bracketed("!=", node, FALSE)


def negation(node: Node) -> Node:
    return bracketed("==", node, FALSE)


def walk(roots: Iterable[Node]) -> list[Node]:
    """Every node once, operands first."""
    seen: dict[Node, None] = {}

    def visit(node: Node) -> None:
        if node not in seen:
            for operand in node.operands:
                visit(operand)
            seen[node] = None

    for root in roots:
        visit(root)
    return list(seen)


def evaluate(node: Node, known: dict[Node, Array]) -> Array:
    """The node's values, from those `known` for nodes beneath it."""
    if node not in known:
        known[node] = operate(node.op, [evaluate(each, known) for each in node.operands]) if node.places else node.table
    return known[node]


def conjuncts(node: Node) -> Iterator[Node]:
    """Conditions that are all true just when the node is."""
    if node.op == "and":
        for operand in dict.fromkeys(node.operands):
            yield from conjuncts(operand) if operand.op != "and" else operand.operands
    elif node.op == "==" and node.operands[1] is FALSE and node.operands[0].op == "or":
        yield from map(negation, node.operands[0].operands)
    elif node is not TRUE:
        yield node


def grouped(items: Iterable[Item], key: Callable[[Item], Hashable]) -> list[list[Item]]:
    groups: dict[Hashable, list[Item]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return list(groups.values())


def divides_by_zero(root: Node) -> Node:
    """True on the deals where working out `root` meets a zero divisor. `and`, `or` and `?` skip what they can."""
    fails: dict[Node, Node] = {}
    for node in walk([root]):
        ways = []
        for index, operand in enumerate(node.operands):
            if fails[operand] is not FALSE:
                ways.append(operation("and", reached(node, index), fails[operand]))
        if node.op in ("/", "%"):
            ways.append(negation(node.operands[1]))
        fails[node] = operation("or", *ways) if ways else FALSE
    return fails[root]


def reached(node: Node, index: int) -> Node:
    """True when that operand of the node is needed."""
    if index == 0 or node.op not in ("and", "or", "?"):
        return TRUE
    if node.op == "?":
        return node.operands[0] if index == 1 else negation(node.operands[0])
    earlier = bracketed(node.op, *node.operands[:index])
    return earlier if node.op == "and" else negation(earlier)
