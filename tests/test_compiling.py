import numba

from cardodds.games.compiling import compile_once


def double(x):
    return 2 * x


def test_compiled_code_is_kept_and_a_damaged_cache_mends_itself(tmp_path, monkeypatch):
    def cache_hits():
        compiled = compile_once(double)
        assert compiled(21) == 42
        return sum(compiled.stats.cache_hits.values())

    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))
    assert [cache_hits(), cache_hits()] == [0, 1]
    for file in tmp_path.rglob("*.nb?"):
        file.write_bytes(b"damaged")
    assert [cache_hits(), cache_hits()] == [0, 1]
