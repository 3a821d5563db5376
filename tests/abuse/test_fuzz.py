import pytest

from tests.abuse.fuzz import fuzz


@pytest.mark.slow
async def test_no_bytes_harm_a_server():
    answers = await fuzz(seed=1, rounds=2)
    # The cases reach every layer.
    assert all(answers[kind] for kind in ("101", "200", "400", "404", "405", "431"))
    assert answers["welcomed"] > 10
