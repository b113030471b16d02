"""A whole line in a few words, such as "Cash A, low to J"."""

import re

from cardodds.games.bridge.suit_play.layouts import spoken
from cardodds.games.bridge.suit_play.plans import plainest_plan
from cardodds.games.bridge.suit_play.search import Ending, Lead, Position, Search, ThreePlayed, levelled
from cardodds.games.bridge.suit_play.suit import Layouts, Suit


def outline(search: Search, start: Position, won: Layouts) -> str:
    if not start.need or not won:
        return "Any play" if won else "No line succeeds"
    words = ", ".join(course(search, start, won, 0, frozenset())) or "from the top"
    words = re.sub(r"cash \w+(, cash \w+)+", lambda cashes: cashes[0].replace(", cash", ""), words)
    return words[0].upper() + words[1:]


def course(search: Search, position: Position, won: Layouts, shifted: int, played: frozenset[str]) -> list[str]:
    """The tricks before the rest can be led from the top, when second hand plays as low as possible.

    `shifted` is how far the defenders' cards have shifted the layouts, and `played` holds declarer's cards.
    """
    if position.need <= 0:
        return []
    lead, usual, unless = plainest_plan(search, position, won)
    second = next(second for second in search.defences(position.out, lead.from_south) if won & second.holders)
    replies = search.replies(position, lead, second)
    reply = unless.get(second.run, usual if usual in replies else min(replies))
    words, cards = trick_in_words(search.suit, position, played, lead, reply)
    won, shifted = (won & second.holders) >> second.shift, shifted + second.shift
    courses = (
        course(search, after, (won & holders) >> shift, shifted + shift, played | cards)
        for holders, shift, after in typical_endings(search, replies[reply], won, shifted)
    )
    rest = max(courses, key=len)
    return [words, *rest] if rest or lead.card < max(position.north + position.south) else []


def typical_endings(search: Search, trick: ThreePlayed, won: Layouts, shifted: int) -> list[Ending]:
    """Fourth hand takes the trick, if that is possible a third of the time, or plays low."""
    endings = [ending for ending in search.endings(trick) if won & ending.holders]
    taken = [
        ending
        for ending in endings[1:]
        if ending.position.need > endings[0].position.need
        and 3 * search.suit.ways((won & ending.holders) << shifted) >= search.suit.ways(won << shifted)
    ]
    return [*taken[:1], endings[0]]


def trick_in_words(
    suit: Suit, position: Position, played: frozenset[str], lead: Lead, reply: int
) -> tuple[str, set[str]]:
    """What to call a lead and its reply, and the cards that they use."""

    def equals(hand: list[str], power: int) -> list[str]:
        return [rank for rank in hand if rank not in played and levelled((suit.power(rank),), position.out) == (power,)]

    leader, partner = (suit.south, suit.north) if lead.from_south else (suit.north, suit.south)
    led = equals(leader, lead.card)[-1 if lead.card and lead.card >= reply else 0]
    third = equals(partner, reply)[:1]
    if reply > lead.card:
        words = f"{spoken(led) if lead.rest and lead.rest[0] < lead.card else 'low'} to {spoken(third[0])}"
    elif not any(position.out[lead.card :]):
        words = f"cash {spoken(led)}"
    elif lead.card:
        words = f"{'lead' if lead.card == max(position.north + position.south) else 'run'} {spoken(led)}"
    else:
        words = f"low from {'South' if lead.from_south else 'North'}"
    return words, {led, *third}
