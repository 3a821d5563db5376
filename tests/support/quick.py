"""Leave out tests that need another program or compute for long, and most seeds.

A test is left out at the moment that it, or a fixture of it, looks for a program or starts a
process. So are a test's remaining cases, once its first ones have used up their time. A test that
computes for long cannot safely be stopped half-way, so it is marked `not_quick`. pytest counts
all of these as skipped.
"""

import sys
import time
from collections import Counter

import pytest

_STARTS_A_PROCESS = {"subprocess.Popen", "os.posix_spawn", "os.system", "os.fork"}
_SECONDS_A_TEST = 0.2
"""Of CPU, for all its cases together. The case that passes this still runs to its end."""
_on = False


def turn_on():
    global _on
    _on = True


def fewer(count):
    return max(count // 10, 1) if _on else count


def assert_reaches(tally, wanted, least=1):
    """A seeded search proves little if it never gets anywhere. A tenth of it need not."""
    if not _on:
        assert not [what for what in wanted if tally[what] < least], "these are hardly reached"


def watch_for_processes():
    """Only once the tests are imported: a library may start a process as it loads."""
    sys.addaudithook(lambda event, _: event in _STARTS_A_PROCESS and stop_here())


def stop_here():
    """For code that would fail, or leave something open, before it gets to start its program."""
    if _on:
        pytest.skip("needs another program; scripts/test runs it", allow_module_level=True)


class CaseBudget:
    """A pytest plugin."""

    def __init__(self):
        self._spent = Counter()

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_protocol(self, item):
        start = time.process_time()
        try:
            return (yield)
        finally:
            self._spent[_test_of(item)] += time.process_time() - start

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_setup(self, item):
        if item.get_closest_marker("not_quick") or self._spent[_test_of(item)] > _SECONDS_A_TEST:
            pytest.skip("takes too long; scripts/test runs it")


def _test_of(case):
    return case.nodeid.partition("[")[0]
