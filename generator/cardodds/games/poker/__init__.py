"""Poker: hands and hold'em."""

from cardodds.games.poker import hands, holdem

__all__ = ["hands", "holdem"]
