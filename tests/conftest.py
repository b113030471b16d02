import os
import shutil

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def program():
    """Find an outside program. Without it a test skips on a user's machine, and fails in CI."""

    def find(*names):
        path = os.pathsep.join([os.environ.get("PATH", ""), "/usr/games"])
        for name in names:
            if found := shutil.which(name, path=path):
                return found
        return (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{names[0]} is not installed")

    return find
