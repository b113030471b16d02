"""Poker: hands and hold'em."""
