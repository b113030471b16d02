"""Adds a finished game to the running sums."""

from enum import IntEnum
from typing import NamedTuple, Self

from cardodds.games.hearts.play.engine import Game
from cardodds.games.hearts.play.machine import Integers, either, inlined, size, zeros
from cardodds.games.hearts.play.measures import FIRST_PRIZE, OfGame, OfTrick
from cardodds.games.hearts.play.position import score, shot_the_moon, standing, unbroken_leads
from cardodds.games.hearts.play.rules import Rules


class Tally(NamedTuple):
    """For each measure, its sum over the games and the sum of its squares."""

    by_trick: Integers
    by_game: Integers

    @classmethod
    def blank(cls, rules: Rules) -> Self:
        return cls(zeros(rules.tricks, len(OfTrick), 2), zeros(len(OfGame), 2))


@inlined
def note(sums: Integers, measure: IntEnum, value: int) -> None:
    sums[measure.value, 0] += value
    sums[measure.value, 1] += value * value


@inlined
def tally_tricks(rules: Rules, game: Game, tally: Tally) -> None:
    played = decisions = 0
    for trick in range(rules.tricks):
        sums, lead = tally.by_trick[trick], trick * rules.players
        note(sums, OfTrick.LEADER, size(game.legal[lead]))
        note(sums, OfTrick.NEVER_BROKEN, size(unbroken_leads(rules, played, game.held[lead])))
        note(sums, OfTrick.BROKEN, int(played & rules.breakers != 0))
        played |= game.cards[lead]
        decisions += size(game.legal[lead]) > 1
        followers = squares = 0
        for turn in range(lead + 1, lead + rules.players):
            choices = size(game.legal[turn])
            followers += choices
            squares += choices * choices
            decisions += choices > 1
            played |= game.cards[turn]
        note(sums, OfTrick.FOLLOWERS, followers)
        note(sums, OfTrick.SQUARES, squares)
        note(sums, OfTrick.PRODUCT, followers * squares)
    note(tally.by_game, OfGame.DECISIONS, decisions)


@inlined
def tally_result(rules: Rules, game: Game, tally: Tally) -> None:
    place, level = standing(rules, game.taken, 0)
    moons = 0
    for seat in range(rules.players):
        moons += shot_the_moon(game.taken[seat])
    note(tally.by_game, OfGame.WIN, either(place == 1, FIRST_PRIZE // level, 0))
    note(tally.by_game, OfGame.WIN_OR_TIE, int(place == 1))
    note(tally.by_game, OfGame.SCORE, score(rules, game.taken, 0))
    note(tally.by_game, OfGame.OWN_MOON, int(shot_the_moon(game.taken[0])))
    note(tally.by_game, OfGame.MOON, moons)
