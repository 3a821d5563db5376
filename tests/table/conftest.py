import pytest

from tests.table.endless import endless  # noqa: F401
from tests.table.kit_games import kit_games  # noqa: F401
from tests.table.party import party  # noqa: F401
from tests.table.world import World


@pytest.fixture
def world():
    return World()
