"""`python -m benchmarks.suit_play [COUNT]` times suit-play on random holdings, and on the hardest ones known."""

import random
import sys
from statistics import median
from time import process_time

from cardodds import CardoddsError, compute
from cardodds.games.cards import RANKS

HARDEST = [("KJ975", "-"), ("KJ9753", "-"), ("KJ975", "3"), ("KJ973", "5"), ("KJ953", "7"), ("K953", "J7")]


def dealt(count: int) -> list[tuple[str, str]]:
    """North's and South's cards in one suit of each of so many random deals."""
    shuffler, deck = random.Random(0), [*RANKS, *[""] * 39]
    hands = (shuffler.sample(deck, 26) for _ in range(count))
    return [("".join(cards[:13]) or "-", "".join(cards[13:]) or "-") for cards in hands]


def attempt(north: str, south: str) -> tuple[float, bool, str]:
    """The processor time for every number of tricks, and whether there was an answer."""
    start, answered = process_time(), True
    try:
        compute("suit-play", north=north, south=south)
    except CardoddsError:
        answered = False
    return process_time() - start, answered, f"{north} opposite {south}"


def report(name: str, holdings: list[tuple[str, str]]) -> str:
    results = sorted(attempt(*holding) for holding in holdings)
    seconds, answered, names = zip(*results, strict=True)
    return (
        f"{name}: {sum(answered):,} of {len(results):,} answered; median {median(seconds):.3f} s, "
        f"99% within {seconds[len(seconds) * 99 // 100]:.2f} s, worst {seconds[-1]:.1f} s ({names[-1]})"
    )


if __name__ == "__main__":
    print(report("Random deals", dealt(int(sys.argv[1]) if sys.argv[1:] else 2000)), flush=True)
    print(report("Hardest known", HARDEST))
