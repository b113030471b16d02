"""Poker: hands and hold'em."""

from cardodds.games.poker import hands

__all__ = ["hands"]
