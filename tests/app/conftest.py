import pytest

from harness.browser import Visitor, new_window, serve


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with serve(tmp_path_factory.mktemp("server") / "log.txt") as running:
        yield running


@pytest.fixture(scope="session")
def windows():
    """Kept between tests, by their options, since a warm cache halves the cost of opening the app."""
    return {}


@pytest.fixture
def visit(browser, server, windows):
    """`visit("/pose?test=3")` opens a new visitor's tab. Other keywords go to Playwright's `new_context`.

    The test fails on a console error, a traceback, or a request to another host.
    """
    visitors, logged = [], server.log.stat().st_size

    def open_tab(path="/", url=server.url, **options):
        key = len(visitors), repr(sorted(options.items()))  # no two of a test's visitors share one
        if key not in windows:
            windows[key] = new_window(browser, **options)
        windows[key].clear_cookies()
        visitors.append(Visitor(browser, url, windows[key]))
        return visitors[-1].open(path)

    yield open_tab
    for visitor in visitors:
        visitor.close()
    assert [fault for visitor in visitors for fault in visitor.faults] == []
    log = server.log.read_bytes()[logged:].decode(errors="replace")
    assert "Traceback" not in log, log


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Tests that wait for the same measurements go to one worker, whose server then makes them once."""
    measuring = ("test_access", "test_evaluate", "test_overlap", "test_tour", "test_transform")
    for item in items:
        if "visit" in item.fixturenames and item.path.stem in measuring:
            item.add_marker(pytest.mark.xdist_group("measurements"))
