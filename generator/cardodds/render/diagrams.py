"""Card diagrams: each hand's text, as cards to draw."""

import re
from itertools import groupby
from typing import NamedTuple

from cardodds.content.model import Diagram
from cardodds.errors import CardoddsError, located, quoted
from cardodds.table import tidy

SUITS = {"♠": "spades", "♥": "hearts", "♦": "diamonds", "♣": "clubs"}
NAMES = {"A": "ace", "K": "king", "Q": "queen", "J": "jack", "x": "small card"}
SEATS = ("north", "west", "east", "south")
RANK = r"10|[AKQJT2-9X?]"


class Card(NamedTuple):
    rank: str  # ? for one that is face down
    suit: str

    @property
    def name(self) -> str:
        return "unseen card" if self.rank == "?" else f"{NAMES.get(self.rank, self.rank)} of {SUITS[self.suit]}"


def read_hand(text: str) -> list[Card]:
    """`♠AQ ♥4`, or `A♠ Q♠ 4♥`."""
    signs = tidy(text).upper().replace(" ", "").translate(str.maketrans("♤♡♢♧", "♠♥♦♣"))
    if re.fullmatch(rf"(?:(?:{RANK})[♠♥♦♣]|\?)+", signs):
        pairs = re.findall(rf"({RANK})([♠♥♦♣]?)", signs)
    elif re.fullmatch(rf"(?:[♠♥♦♣](?:(?:{RANK})+|-))+|-", signs):
        pairs = [
            (rank, suit) for suit, ranks in re.findall("([♠♥♦♣])([^♠♥♦♣]*)", signs) for rank in re.findall(RANK, ranks)
        ]
    else:
        raise CardoddsError(f"cannot read the hand {quoted(text)}; write it like ♠AQ2 ♥Kx ♦??, or - for no cards")
    return [Card({"T": "10", "X": "x"}.get(rank, rank), suit) for rank, suit in pairs]


def read_hands(diagram: Diagram) -> dict[str, list[Card]]:
    hands: dict[str, list[Card]] = {}
    for name, text in diagram.spec.hands.items():
        with located(diagram.document.at("hands", name)):
            hands[name] = read_hand(text)
    return hands


def is_compass(hands: dict[str, list[Card]]) -> bool:
    return len(hands) > 1 and all(name.lower() in SEATS for name in hands)


def runs(cards: list[Card]) -> list[list[Card]]:
    """The cards of each suit together, so that a line never breaks inside one."""
    return [list(run) for _, run in groupby(cards, lambda card: card.suit)]
