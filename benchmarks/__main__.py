"""`python -m benchmarks [NAME ...]` prints one table for every module here that has CASES."""

import sys
from importlib import import_module
from pkgutil import iter_modules

import benchmarks
from benchmarks.harness import compare

HEADINGS = ["job", "peer", "seconds", "times as fast", "target", "peak MB, ours / peer", "10 × size: time / memory"]

if __name__ == "__main__":
    names = sys.argv[1:] or [module.name for module in iter_modules(benchmarks.__path__) if module.name != "__main__"]
    print("|", " | ".join(HEADINGS), "|\n" + "|---" * len(HEADINGS) + "|", flush=True)
    for name in names:
        for case in getattr(import_module(f"benchmarks.{name}"), "CASES", []):
            print("|", " | ".join(compare(case)), "|", flush=True)
