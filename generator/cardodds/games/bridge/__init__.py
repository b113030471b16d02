"""Bridge: points, patterns, splits and the play of a suit."""

from cardodds.games.bridge import finesse, patterns, points, rare, splits, suit_play, two_hands  # noqa: F401
