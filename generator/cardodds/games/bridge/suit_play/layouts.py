"""A set of layouts, as a bridge player would say it."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from cardodds.games.bridge.suit_play.suit import Counts, Layouts, Suit, members


def either(words: Sequence[str]) -> str:
    return " or ".join(filter(None, [", ".join(words[:-1]), words[-1]]))


def spoken(rank: str) -> str:
    return rank.replace("T", "10")


def layouts_in_words(suit: Suit, won: Layouts) -> str:
    """West's holdings in the layouts won, or in those lost if that is shorter."""
    if won in (0, suit.possible):
        return "All." if won else "None."
    small = max(runs for runs in range(1, len(suit.runs) + 1) if are_alike(suit, won, runs))
    if suit.sizes[small:] == (1,) and won == sum(layout for layout in members(suit.possible) if suit.west[layout][-1]):
        return f"West holds the {spoken(suit.runs[-1])}."
    wins, losses = (holdings_in_words(suit, layouts, small) for layouts in (won, suit.possible & ~won))
    words = min(f"West holds {wins}", f"All, unless West holds {losses}", key=len)
    if "x" in words:
        words += f" (x is the {spoken(suit.runs[small - 1][0])}{' or lower' * (sum(suit.sizes[:small]) > 1)})"
    return words + "."


def are_alike(suit: Suit, won: Layouts, small: int) -> bool:
    """Whether it matters only how many cards West holds in the lowest `small` runs, and not which."""
    return not holdings(suit, won, small) & holdings(suit, suit.possible & ~won, small)


def holdings(suit: Suit, layouts: Layouts, small: int) -> set[tuple[Counts, int]]:
    """West's cards in the high runs, and number of small cards, in each layout."""
    return {(west[small:], sum(west[:small])) for layout, west in suit.west.items() if layout & layouts}


def holdings_in_words(suit: Suit, layouts: Layouts, small: int) -> str:
    lengths = defaultdict(list)
    for high, length in sorted(holdings(suit, layouts, small), key=lambda held: ([-n for n in held[0][::-1]], held[1])):
        lengths["".join(map(part_of_run, reversed(suit.runs[small:]), reversed(high)))].append(length)
    if small == len(suit.runs):
        return f"{either(list(stretches(lengths[''], str)))} of the missing cards"
    spots = sum(suit.sizes[:small])
    open_ended = [high for high in lengths if len(lengths[high]) > spots > 1]
    listed = [words for high in lengths if high not in open_ended for words in with_small_cards(high, lengths[high])]
    parts = [either(listed) + (" alone" if open_ended and listed[-1] in lengths else "")] if listed else []
    if named := [high for high in open_ended if high]:
        parts.insert(0, f"{either(named)} with any number of x's")
    if "" in open_ended:
        parts.append(f"no {either([spoken(rank) for run in reversed(suit.runs[small:]) for rank in run])}")
    return "; or ".join(parts)


def part_of_run(run: str, count: int) -> str:
    if count in (0, len(run)):
        return run[:count]
    return f"({'/'.join(run)})" if count == 1 else f"({count} of {run})"


def with_small_cards(high: str, lengths: list[int]) -> list[str]:
    """High cards with each number of small ones: Q, Qx and Qxx become `Q to Qxx`."""
    if not high and lengths[0] == 0:
        return ["a void", *with_small_cards(high, lengths[1:])] if lengths[1:] else ["a void"]
    return list(stretches(lengths, lambda length: high + "x" * length))


def stretches(numbers: list[int], name: Callable[[int], str]) -> Iterator[str]:
    """The numbers by name, with three or more in a row shortened to the first and last."""
    for _, stretch in groupby(numbers, lambda number: number - numbers.index(number)):
        names = list(map(name, stretch))
        yield from [f"{names[0]} to {names[-1]}"] if len(names) > 2 else names
