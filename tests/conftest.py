import pytest
from hypothesis import HealthCheck, settings
from playwright.async_api import async_playwright, expect

from tests.support import quick
from tests.support.processes import PATIENCE, ROOT, program

expect.set_options(timeout=PATIENCE * 1000)

CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
    # A name that is not localhost, so that a page can be tested outside a secure context.
    "--host-resolver-rules=MAP parlor.test 127.0.0.1",
    # Each window would load two pages for its address bar. This list replaces Playwright's, so
    # after our three it repeats those that keep the browser off the network and easy to drive.
    "--disable-features="
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI,"
    "AimEnabled,HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,LensOverlay,MediaRouter,"
    "NetworkTimeServiceQuerying,OptimizationHints,PreconnectToSearch,PaintHolding,"
    "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose",
]
# A test's page is gone before optimising its WebAssembly has paid. Benchmarks must do without.
_NO_OPTIMISING = "--js-flags=--liftoff-only"


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help=quick.__doc__.partition("\n")[0])


def pytest_configure(config):
    if config.getoption("quick"):
        quick.turn_on()
        config.pluginmanager.register(quick.CaseBudget())
    settings.register_profile(
        "seeded",
        max_examples=quick.fewer(100),
        derandomize=True,
        deadline=None,
        database=None,
        suppress_health_check=HealthCheck,
    )
    settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    """The long files go first. Left for last, they keep one worker busy while others idle."""
    long = {item.path for item in items if "chromium" in item.fixturenames}
    long |= {ROOT / "tests/table/test_simulation.py", ROOT / "tests/ui/test_walk.py"}
    items.sort(key=lambda item: item.path not in long)


def pytest_collection_finish(session):
    if session.config.getoption("quick"):
        quick.watch_for_processes()


@pytest.fixture(scope="session", autouse=True)
def _keep_to_ourselves(tmp_path_factory):
    """However a test starts a server, it has neither the user's mailboxes nor a push service."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PARLOR_DATA_DIR", str(tmp_path_factory.mktemp("data")))
        patch.setenv("PARLOR_PUSH_SERVICES", "none")
        yield


@pytest.fixture(scope="session")
async def chromium():
    path = program("chromium")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(
            executable_path=path, args=[*CHROMIUM_FLAGS, _NO_OPTIMISING]
        )
        yield browser
        await browser.close()
