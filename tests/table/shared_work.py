"""Does once what every page of a simulation would work out alike, which shortens a long run.

The seeds that CI runs do without it, so they would notice pages that replay an entry differently.
"""

from contextlib import ExitStack, contextmanager
from functools import cache
from unittest.mock import patch

from parlor_client.platforms.sodium import Sodium
from parlor_client.table.log import rules, rules_of_games
from parlor_client.table.privacy import letters
from parlor_client.table.sync import intake


@contextmanager
def shared_work():
    pure = [(rules_of_games, "begin"), (intake, "decode"), (letters, "decode")]
    memos = [(owner, name, cache(getattr(owner, name))) for owner, name in pure]
    for name in ("public_key", "verify", "shared_secret"):
        memos.append((Sodium, name, staticmethod(cache(getattr(Sodium(), name)))))
    memos.append((rules, "after", _remembering(rules.after)))
    with ExitStack() as stack:
        for memo in memos:
            stack.enter_context(patch.object(*memo))
        yield


def _remembering(after):
    known = {}

    def remembered(state, entry, by):
        # A state is slow to hash. It is kept, so that no other gets its id.
        if not (found := known.get(key := (id(state), entry, by))):
            found = known[key] = state, after(state, entry, by)
        return found[1]

    return remembered
