"""The likeliest set of layouts that one line can win.

Every line gives up a layout of each conflict, so we look for the cheapest layouts to give up, by branch and bound.
Conflicts are found only as needed: when a choice meets all those known, the search either wins the other layouts or
names a new one. (Listing every line that no other dominates is simpler, but K953 opposite J7 is enough to swamp it.)
"""

from collections import defaultdict
from functools import cache, reduce
from operator import or_

from cardodds.games.bridge.suit_play.search import Position, Search
from cardodds.games.bridge.suit_play.suit import Layouts, members


def best_layouts(search: Search, start: Position) -> Layouts:
    choice = Choice(search, start)
    choice.explore(given_up=0, kept=0, unmet=[], known=0)
    return choice.best


class Choice:
    """Which layouts to play for. A set's cost is its number of ways."""

    def __init__(self, search: Search, start: Position) -> None:
        self.search, self.start = search, start
        self.ways, self.weights = search.suit.ways, search.suit.weights
        self.rarest_first = cache(self._rarest_first)
        self.winnable = search.double_dummy(start) & search.suit.possible
        self.conflicts: list[Layouts] = []
        self.best: Layouts = 0
        self.least_cost = self.ways(self.winnable)

    def _rarest_first(self, layouts: Layouts) -> list[Layouts]:
        return sorted(members(layouts), key=self.weights.__getitem__)

    def explore(self, given_up: Layouts, kept: Layouts, unmet: list[Layouts], known: int) -> None:
        """Try every way to beat the best line that gives up these layouts and keeps those.

        `unmet` is what could still be given up of each conflict not yet met, among the first `known`.
        """
        cost = self.ways(given_up)
        while cost < self.least_cost:
            unmet = [conflict & ~kept for conflict in unmet + self.conflicts[known:] if not conflict & given_up]
            unmet.sort(key=int.bit_count)
            known = len(self.conflicts)
            self.search.spend(20 + 3 * len(unmet))
            if not unmet:
                self.attempt(self.winnable & ~given_up)
            elif not unmet[0]:
                return
            elif unmet[0].bit_count() == 1:
                given_up |= reduce(or_, (conflict for conflict in unmet if conflict.bit_count() == 1))
                cost = self.ways(given_up)
            elif too_dear := self.too_dear(unmet, self.least_cost - cost):
                kept |= too_dear
            else:
                layout = self.most_contested(unmet)
                self.explore(given_up | layout, kept, unmet, known)
                kept |= layout

    def attempt(self, hoped: Layouts) -> None:
        """Drop layouts until a line wins the rest, noting the conflicts, then add back any that it can also win."""
        while conflict := self.search.conflict(self.start, hoped):
            self.conflicts.append(conflict := self.shrunk(conflict))
            hoped ^= self.rarest_first(conflict)[0]
        for layout in reversed(self.rarest_first(self.winnable & ~hoped)):
            more = hoped | layout
            self.search.spend(len(self.conflicts) // 8)
            if all(conflict & ~more for conflict in self.conflicts) and not self.search.conflict(self.start, more):
                hoped = more
        if (cost := self.ways(self.winnable & ~hoped)) < self.least_cost:
            self.best, self.least_cost = hoped, cost

    def shrunk(self, conflict: Layouts) -> Layouts:
        """A conflict with nothing to spare. Those among likely layouts say the most."""
        for layout in self.rarest_first(conflict):
            if conflict & layout:
                conflict = self.search.conflict(self.start, conflict ^ layout) or conflict
        return conflict

    def too_dear(self, unmet: list[Layouts], allowance: int) -> Layouts:
        """The layouts that cannot be given up if the conflicts are to be met for less than the allowance.

        Each conflict in turn charges all its layouts as much as the poorest has left. Any choice costs at least the
        sum of the charges, plus whatever is left of the layouts chosen.
        """
        left, spent, contested = dict(self.weights), 0, reduce(or_, unmet)
        for conflict in unmet:
            if not conflict & spent:
                layouts = self.rarest_first(conflict)
                charge = min(map(left.__getitem__, layouts))
                if (allowance := allowance - charge) <= 0:
                    return contested
                for layout in layouts:
                    left[layout] -= charge
                    if not left[layout]:
                        spent |= layout
        return sum(layout for layout in members(contested) if left[layout] >= allowance)

    def most_contested(self, unmet: list[Layouts]) -> Layouts:
        """The layout with most at stake in small conflicts."""
        stakes: dict[Layouts, float] = defaultdict(float)
        for conflict in unmet:
            layouts = self.rarest_first(conflict)
            stake = self.weights[layouts[0]] / 3 ** len(layouts)
            for layout in layouts:
                stakes[layout] += stake
        return max(stakes, key=stakes.__getitem__)
