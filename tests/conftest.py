"""The fixtures that every test may use."""

import gc
import os
import shutil
import signal
import sys
from contextlib import ExitStack, closing
from pathlib import Path

import hypothesis
import pytest

from lexdb.services.accounts import credentials
from lexdb.services.workspace import Workspace
from lexdb.settings import Settings
from tests.support.compiled import share_statements, share_templates, share_url_builders
from tests.support.processes import LEXDB, Background, Server, environment, run_lexdb
from tests.support.quick import COSTLY_TO_IMPORT, is_quick
from tests.support.run import EMPTY_DATABASE, LOADED_DATABASE, TINY_DATABASE, Run, copy_of_home, settings_for
from tests.support.services import Redis
from tests.support.system import missing, require_program

RUN = pytest.StashKey[Run]()
# These start first, so that no process is left to finish one alone.
LONG_FILES = (
    "tests/system/test_compose.py",  # it fills PostgreSQL, for which later tests would wait
    "tests/system/test_faults.py",
    "tests/web/test_contract.py",
    "tests/wsd/neural/test_large.py",
)

hypothesis.settings.register_profile(
    "seeded", derandomize=True, deadline=None, suppress_health_check=[hypothesis.HealthCheck.too_slow]
)
hypothesis.settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption(
        "--quick",
        action="store_true",
        help="leave out what is slow, or needs full WordNet or another process",
    )


def pytest_ignore_collect(collection_path, config):
    if config.getoption("quick") and collection_path.name in COSTLY_TO_IMPORT:
        return True
    return None


@pytest.hookimpl(wrapper=True)
def pytest_collection(session):
    """What is imported lasts the whole run, so the garbage collector need never look through it."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.enable()
        gc.set_threshold(10_000)  # at the default, collecting took a tenth of the tests' time


def pytest_collection_modifyitems(config, items):
    items.sort(key=lambda item: not item.nodeid.startswith(LONG_FILES))
    if config.getoption("quick"):
        config.hook.pytest_deselected(items=[item for item in items if not is_quick(item)])
        items[:] = filter(is_quick, items)


def pytest_configure(config):
    # A run that is told to stop still ends its servers and removes its copies.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # Python's container images set this, and every process would then compile lexdb anew.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    sys.dont_write_bytecode = False
    # The test processes fill the cores, and BLAS's idle threads would spin on them.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    if hasattr(config, "workerinput"):  # an xdist worker, which inherits the environment set below
        config.stash[RUN] = Run(Path(os.environ["LEXDB_TEST_RUN"]))
        return
    run = config.stash[RUN] = Run.create()
    config.add_cleanup(run.remove)
    # Of the user's own installation, the tests see only the download cache.
    cache = Settings.from_environment().cache
    for name in [name for name in os.environ if name.startswith("LEXDB_") and name != "LEXDB_TEST_HOME"]:
        del os.environ[name]
    os.environ.update(
        LEXDB_HOME=str(run.folder / "default-home"), LEXDB_CACHE=str(cache), LEXDB_TEST_RUN=str(run.folder)
    )


@pytest.fixture(scope="session", autouse=True)
def compiled_once(pytestconfig):
    share_templates(pytestconfig.stash[RUN].folder / "templates")
    share_url_builders()
    share_statements()


@pytest.fixture(scope="session", autouse=True)
def cheap_hashes():
    """A `lexdb` process still hashes at full strength."""
    credentials.PASSWORD_HASH = "scrypt:256:8:1"


@pytest.fixture(scope="session")
def shared_data():
    """The folder `shared` beside the checkout, with public test files under `data`."""
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not (folder / "data").is_dir():
        missing("the public test files in ../shared are absent")
    return folder


@pytest.fixture(scope="session")
def loaded_settings(pytestconfig):
    """A SQLite home with the default resources. All tests share it, so store nothing there."""
    return pytestconfig.stash[RUN].loaded_on_sqlite()


@pytest.fixture(scope="session")
def workspace(loaded_settings):
    with closing(Workspace(loaded_settings)) as workspace:
        yield workspace


@pytest.fixture(scope="session")
def encoder_workspace(workspace):
    """`workspace` with the multilingual encoder built, which later copies of it share."""
    from lexdb.services.resources.multilingual import get_encoder

    get_encoder(workspace)
    return workspace


@pytest.fixture
def fresh_workspace(loaded_settings):
    """A private, writable copy of `workspace`."""
    with copy_of_home(loaded_settings.home) as home, closing(Workspace(settings_for(home))) as workspace:
        yield workspace


@pytest.fixture(scope="session")
def tiny_settings(pytestconfig):
    """A SQLite home with the resources of `support/tiny_sources.py`. Store nothing there."""
    return pytestconfig.stash[RUN].tiny_on_sqlite()


@pytest.fixture(scope="session")
def tiny_encoder(tiny_settings):
    """Builds the multilingual encoder once for all later tiny workspaces."""
    from lexdb.services.resources.multilingual import get_encoder

    with closing(Workspace(tiny_settings)) as workspace:
        get_encoder(workspace)


@pytest.fixture
def tiny_workspace(tiny_settings):
    """Private, writable and ready. Prefer it to `fresh_workspace` unless the test needs all of WordNet."""
    with copy_of_home(tiny_settings.home) as home, closing(Workspace(settings_for(home))) as workspace:
        yield workspace


@pytest.fixture
def tiny_site(tiny_workspace):
    """A test client on `tiny_workspace`, whose jobs run when asked."""
    from tests.web.conftest import Site

    return Site(tiny_workspace)


@pytest.fixture
def empty_workspace(pytestconfig, tmp_path):
    """Migrated, with nothing loaded."""
    home = shutil.copytree(pytestconfig.stash[RUN].empty_on_sqlite().home, tmp_path / "empty-home")
    with closing(Workspace(settings_for(home))) as workspace:
        yield workspace


@pytest.fixture(scope="session")
def postgres(pytestconfig):
    """The server that all test processes share. A test that restarts PostgreSQL makes its own."""
    return pytestconfig.stash[RUN].postgres()


@pytest.fixture
def postgres_url(postgres):
    """A private database with no tables."""
    with postgres.database() as url:
        yield url


@pytest.fixture
def fresh_postgres_workspace(pytestconfig, postgres):
    yield from copy_on_postgres(postgres, pytestconfig.stash[RUN].loaded_on_postgres(), LOADED_DATABASE)


@pytest.fixture
def tiny_postgres_workspace(pytestconfig, postgres):
    yield from copy_on_postgres(postgres, pytestconfig.stash[RUN].tiny_on_postgres(), TINY_DATABASE)


def copy_on_postgres(postgres, settings, template):
    with (
        copy_of_home(settings.home) as home,
        postgres.database(template=template) as url,
        closing(Workspace(settings_for(home, url))) as workspace,
    ):
        yield workspace


@pytest.fixture
def empty_postgres_workspace(pytestconfig, postgres):
    yield from copy_on_postgres(postgres, pytestconfig.stash[RUN].empty_on_postgres(), EMPTY_DATABASE)


@pytest.fixture(params=["fresh_workspace", "fresh_postgres_workspace"], ids=["sqlite", "postgres"])
def each_fresh_workspace(request):
    """Runs the test once on each database."""
    return request.getfixturevalue(request.param)


@pytest.fixture(params=["tiny_workspace", "tiny_postgres_workspace"], ids=["sqlite", "postgres"])
def each_tiny_workspace(request):
    """Runs the test once on each database."""
    return request.getfixturevalue(request.param)


@pytest.fixture(params=["empty_workspace", "empty_postgres_workspace"], ids=["sqlite", "postgres"])
def each_empty_workspace(request):
    """Runs the test once on each database."""
    return request.getfixturevalue(request.param)


@pytest.fixture
def redis_server(tmp_path_factory):
    server = Redis(tmp_path_factory.mktemp("redis"))
    server.start()
    yield server
    server.stop()


@pytest.fixture
def redis_url(redis_server):
    return redis_server.url


@pytest.fixture
def run_cli(request):
    """`run_cli("tag", input="...")` runs `lexdb` in a new process, by default on `loaded_settings`."""

    def run(*arguments, settings=None, **options):
        settings = settings or request.getfixturevalue("loaded_settings")
        return run_lexdb(*arguments, settings=settings, **options)

    return run


@pytest.fixture
def start_cli():
    """`start_cli("worker", settings=...)` leaves `lexdb` running until the test ends."""
    with ExitStack() as started:
        yield lambda *arguments, settings: started.enter_context(
            Background([*LEXDB, *arguments], environment(settings))
        )


@pytest.fixture
def start_server():
    """`start_server(settings, "--workers", "0")` returns at once, before the server is ready."""
    with ExitStack() as started:
        yield lambda settings, *arguments: started.enter_context(Server(settings, *arguments))


@pytest.fixture(scope="module")
def server(loaded_settings):
    """A ready `lexdb serve` with one worker, on a copy of the loaded home for this test module."""
    with copy_of_home(loaded_settings.home) as home, Server(settings_for(home), "--workers", "1") as server:
        server.wait_until_ready()
        yield server


# Not for the session: while Playwright runs, `asyncio.run` fails in this thread.
@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    program = require_program("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture
def page(browser):
    """A Chromium page with its own cookies. An uncaught script error fails the test."""
    with browser.new_context() as context:
        page = context.new_page()
        page.set_default_timeout(90_000)  # a first sort of SemCor indexes it, beside another test
        errors = []
        page.on("pageerror", lambda error: errors.append(error))
        yield page
    assert not errors
