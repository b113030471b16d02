"""A line's first trick, and the layouts that it wins, as a bridge player would say them."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from cardodds.games.bridge.suit_play.search import SHOWS_OUT, Lead, Position, Search
from cardodds.games.bridge.suit_play.suit import Counts, Layouts, Suit


class FirstTrick(NamedTuple):
    """A lead, third hand's `usual` card, and its other cards by the run that second hand plays from."""

    lead: Lead
    usual: int
    unless: dict[int, int]


def either(words: Sequence[str]) -> str:
    return " or ".join(filter(None, [", ".join(words[:-1]), words[-1]]))


def spoken(rank: str) -> str:
    return rank.replace("T", "10")


def first_tricks(search: Search, start: Position, won: Layouts) -> Iterator[FirstTrick]:
    """The ways to start a line that wins these layouts."""
    for lead in search.leads(start.north, start.south):
        if search.conflict_after_lead(start, lead, won):
            continue
        good = {}
        for second in search.defences(start.out, lead.from_south):
            if left := (won & second.holders) >> second.shift:
                replies = search.replies(start, lead, second)
                good[second.run] = [card for card in replies if not search.conflict_after_reply(replies[card], left)]
        third_hand = (start.north if lead.from_south else start.south) or (0,)
        for usual in dict.fromkeys(card for card in third_hand if card == third_hand[0] or card > lead.card):
            unless = {run: instead(lead, usual, run, cards, third_hand[-1]) for run, cards in good.items()}
            yield FirstTrick(lead, usual, {run: card for run, card in unless.items() if card is not None})


def instead(lead: Lead, usual: int, run: int, good: list[int], highest: int) -> int | None:
    """The card to name for third hand when second hand plays from this run, unless it goes without saying."""
    if run < max(lead.card, usual):
        return None if usual in good else good[0]
    return next((card for card in good if card > run), good[0]) if highest > run else None


def awkwardness(trick: FirstTrick, master: int) -> tuple[int, ...]:
    """Among equal lines prefer few surprises, then cashing a winner, then leading low towards a high card."""
    lead, usual, unless = trick
    surprises = sum(1 + (run != SHOWS_OUT) for run in unless if run < max(lead.card, usual))
    return surprises, lead.card != master, -max(lead.card, usual), lead.card


def play_in_words(search: Search, start: Position, won: Layouts) -> str:
    if not start.need or not won:
        return "Any play." if won else "No line succeeds."
    suit, master = search.suit, len(start.out)
    lead, usual, unless = min(first_tricks(search, start, won), key=lambda trick: awkwardness(trick, master))
    leader, second = ("South", "West") if lead.from_south else ("North", "East")
    led_from, third_hand = (suit.south, suit.north) if lead.from_south else (suit.north, suit.south)
    led = card_in_words(suit, led_from, lead.card, top=True)
    if lead.card == master:
        play = f"Cash {led}"
    elif usual > lead.card:
        led = "low" if lead.card == suit.power(led_from[0]) and led_from[0] < "9" else led
        play = f"Lead {led} from {leader} to {card_in_words(suit, third_hand, usual, top=usual == master)}"
    elif led == "low":
        play = f"Lead low from {leader}" + (" and duck" if third_hand else "")
    else:
        play = f"{'Run' if third_hand and suit.power(third_hand[-1]) > lead.card else 'Lead'} {led} from {leader}"
    for card in dict.fromkeys(unless.values()):
        reply = card_in_words(suit, third_hand, card, top=False)
        play += f"; if {second} {runs_in_words(suit, [run for run in unless if unless[run] == card])}, play {reply}"
    return play + "."


def card_in_words(suit: Suit, hand: list[str], power: int, top: bool) -> str:
    """The highest or lowest of a hand's cards of this power. A spot card that beats nothing is just low."""
    equals = [rank for rank in hand if suit.power(rank) == power]
    if not power and suit.runs and equals[0].isdigit():
        return "low"
    return f"the {spoken(equals[-1 if top else 0])}"


def runs_in_words(suit: Suit, runs: list[int]) -> str:
    ranks = [spoken(rank) for run in reversed(runs) if run != SHOWS_OUT for rank in suit.runs[run]]
    plays = [f"plays the {either(ranks)}"] if ranks else []
    return either(plays + ["shows out"] * (SHOWS_OUT in runs))


def layouts_in_words(suit: Suit, won: Layouts) -> str:
    """West's holdings in the layouts won, or in those lost if that is shorter."""
    if won in (0, suit.possible):
        return "All." if won else "None."
    small = max(runs for runs in range(1, len(suit.runs) + 1) if are_alike(suit, won, runs))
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
    parts = [either(listed)] if listed else []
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
