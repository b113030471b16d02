"""Whole deals of Hearts, played by random and computer players."""

from cardodds.games.hearts.play import choices, wins  # noqa: F401  (importing them fills the catalogue)
