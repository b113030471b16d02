"""The next trick of a line that wins given layouts, as a bridge player would say it."""

from collections.abc import Iterator
from typing import NamedTuple

from cardodds.games.bridge.suit_play.layouts import either, spoken
from cardodds.games.bridge.suit_play.search import SHOWS_OUT, Lead, Position, Search
from cardodds.games.bridge.suit_play.suit import Layouts, Suit


class Plan(NamedTuple):
    """A lead, third hand's `usual` card, and its other cards by the run that second hand plays from."""

    lead: Lead
    usual: int
    unless: dict[int, int]


def plans(search: Search, position: Position, won: Layouts) -> Iterator[Plan]:
    """The ways to start a line that wins these layouts."""
    for lead in search.leads(position.north, position.south):
        if search.conflict_after_lead(position, lead, won):
            continue
        good = {}
        for second in search.defences(position.out, lead.from_south):
            if left := (won & second.holders) >> second.shift:
                replies = search.replies(position, lead, second)
                good[second.run] = [card for card in replies if not search.conflict_after_reply(replies[card], left)]
        third_hand = (position.north if lead.from_south else position.south) or (0,)
        for usual in dict.fromkeys(card for card in third_hand if card == third_hand[0] or card > lead.card):
            unless = {run: instead(lead, usual, run, cards, third_hand[-1]) for run, cards in good.items()}
            yield Plan(lead, usual, {run: card for run, card in unless.items() if card is not None})


def instead(lead: Lead, usual: int, run: int, good: list[int], highest: int) -> int | None:
    """The card to name for third hand when second hand plays from this run, unless it goes without saying."""
    if run < max(lead.card, usual):
        return None if usual in good else good[0]
    return next((card for card in good if card > run), good[0]) if highest > run else None


def plainest_plan(search: Search, position: Position, won: Layouts) -> Plan:
    """Among equal lines prefer few surprises, then playing from the top, then leading low towards a high card."""

    def awkwardness(plan: Plan) -> tuple[int, ...]:
        lead, usual, unless = plan
        surprises = sum(1 + (run != SHOWS_OUT) for run in unless if run < max(lead.card, usual))
        return surprises, lead.card != max(position.north + position.south), -max(lead.card, usual), lead.card

    return min(plans(search, position, won), key=awkwardness)


def play_in_words(search: Search, start: Position, won: Layouts) -> str:
    if not start.need or not won:
        return "Any play." if won else "No line succeeds."
    suit, master = search.suit, len(start.out)
    lead, usual, unless = plainest_plan(search, start, won)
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
