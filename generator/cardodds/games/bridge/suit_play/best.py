"""The likeliest set of layouts that one line can win.

Every line gives up a layout of each conflict. So give up the cheapest layouts that meet all the conflicts known, and
try to win the rest. Success proves the line best, and failure finds a new conflict. (This is the method of implicit
hitting sets. Listing every line that no other dominates is simpler, but holdings such as K953 opposite J7 swamp it.)
"""

from collections import Counter
from functools import cache, reduce
from operator import or_

from cardodds.games.bridge.suit_play.search import Position, Search
from cardodds.games.bridge.suit_play.suit import Layouts, members


def best_layouts(search: Search, start: Position) -> Layouts:
    suit, sacrifice = search.suit, Sacrifice(search)
    winnable = search.double_dummy(start) & suit.possible
    conflicts: list[Layouts] = []
    best = 0
    while (given_up := sacrifice.cheapest(conflicts, suit.ways(winnable & ~best))) is not None:
        hoped = winnable & ~given_up
        while conflict := search.conflict(start, hoped):
            for layout in sacrifice.rarest_first(conflict):  # small conflicts of likely layouts say the most
                if conflict & layout:
                    conflict = search.conflict(start, conflict ^ layout) or conflict
            conflicts.append(conflict)
            hoped ^= sacrifice.rarest_first(conflict)[0]
        best = max(best, hoped, key=suit.ways)
    return best


def linked(conflicts: list[Layouts]) -> Layouts:
    """The layouts that a chain of conflicts joins to the first conflict."""
    reached, before = conflicts[0], 0
    while reached != before:
        before = reached
        for conflict in conflicts:
            if conflict & reached:
                reached |= conflict
    return reached


class Sacrifice:
    """Chooses the layouts to give up, by branch and bound."""

    def __init__(self, search: Search) -> None:
        self.spend, self.ways, self.weights = search.spend, search.suit.ways, search.suit.weights
        self.rarest_first = cache(self._rarest_first)

    def _rarest_first(self, layouts: Layouts) -> list[Layouts]:
        return sorted(members(layouts), key=self.weights.__getitem__)

    def cheapest(self, conflicts: list[Layouts], limit: int) -> Layouts | None:
        """The set of fewest ways that meets every conflict, if it has fewer than `limit`."""
        self.spend(10 + 4 * len(conflicts))
        conflicts = sorted(conflicts, key=int.bit_count)
        if self.least_cost(conflicts) >= limit:
            return None
        if not conflicts:
            return 0
        if forced := reduce(or_, (conflict for conflict in conflicts if conflict.bit_count() == 1), 0):
            return self.cheapest_with(forced, conflicts, limit)
        part = linked(conflicts)
        if apart := [conflict for conflict in conflicts if not conflict & part]:
            settled = self.cheapest(apart, limit)
            return None if settled is None else self.cheapest_with(settled, conflicts, limit)
        layout = self.most_contested(conflicts)
        losing_it = self.cheapest_with(layout, conflicts, limit)
        limit = limit if losing_it is None else self.ways(losing_it)
        return self.cheapest([conflict & ~layout for conflict in conflicts], limit) or losing_it

    def cheapest_with(self, given_up: Layouts, conflicts: list[Layouts], limit: int) -> Layouts | None:
        unmet = [conflict for conflict in conflicts if not conflict & given_up]
        more = self.cheapest(unmet, limit - self.ways(given_up))
        return None if more is None else given_up | more

    def least_cost(self, conflicts: list[Layouts]) -> int:
        """A lower bound: each conflict in turn charges all its layouts as much as the poorest has left."""
        left, spent, total = dict(self.weights), 0, 0
        for conflict in conflicts:
            if not conflict & spent:
                layouts = self.rarest_first(conflict)
                charge = min(left[layout] for layout in layouts)
                total += charge
                for layout in layouts:
                    left[layout] -= charge
                    if not left[layout]:
                        spent |= layout
        return total

    def most_contested(self, conflicts: list[Layouts]) -> Layouts:
        """The layout with most at stake in small conflicts."""
        stakes: Counter[Layouts] = Counter()
        for conflict in conflicts:
            layouts = self.rarest_first(conflict)
            stake = 100 * self.weights[layouts[0]] // len(layouts) ** 2
            for layout in layouts:
                stakes[layout] += stake
        return max(stakes, key=stakes.__getitem__)
