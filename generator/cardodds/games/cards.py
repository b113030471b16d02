"""Ranks and suits, and the ways in which people write them."""

from cardodds.table import tidy

RANKS = "23456789TJQKA"
SUITS = "SHDC"
SIGNS = str.maketrans("♠♥♦♣♤♡♢♧", SUITS * 2)


def letters(text: str) -> str:
    """Cards as capital letters with no spaces: `10♠ q♥` is `TSQH`."""
    return tidy(text).translate(SIGNS).upper().replace("10", "T").replace(" ", "")
