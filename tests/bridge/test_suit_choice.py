"""The choice of layouts to play for, against trying every set, on made-up conflicts knottier than a real suit's."""

from random import Random
from types import SimpleNamespace

import pytest

from cardodds.games.bridge.suit_play.best import best_layouts

LAYOUTS = [1 << number for number in range(10)]
EVERY = sum(LAYOUTS)


def made_up_search(random):
    weights = {layout: random.randint(1, random.choice([2, 6, 30])) for layout in LAYOUTS}
    conflicts = [sum(random.sample(LAYOUTS, random.choice([2, 2, 3, 4]))) for _ in range(random.randint(5, 25))]

    def ways(layouts):
        return sum(weight for layout, weight in weights.items() if layout & layouts)

    return SimpleNamespace(
        suit=SimpleNamespace(weights=weights, ways=ways, possible=EVERY),
        conflict=lambda _, layouts: next((conflict for conflict in conflicts if not conflict & ~layouts), 0),
        double_dummy=lambda _: EVERY,
        spend=lambda _: None,
    )


@pytest.mark.parametrize("first_seed", range(0, 200, 50))
def test_the_likeliest_set_without_a_conflict_is_found(first_seed):
    for seed in range(first_seed, first_seed + 50):
        search = made_up_search(Random(seed))
        free = [layouts for layouts in range(EVERY + 1) if not search.conflict(None, layouts)]
        best = best_layouts(search, None)
        assert best in free
        assert search.suit.ways(best) == max(map(search.suit.ways, free))
