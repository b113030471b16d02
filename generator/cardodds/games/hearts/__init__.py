"""Hearts: suit lengths, inferences from discards, and whole games."""

from cardodds.games.hearts import discards, ending, play, spades  # noqa: F401  (importing them fills the catalogue)
