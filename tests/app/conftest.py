import pytest

from tests.app.driving import Visitor, chromium, serve


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with serve(tmp_path_factory.mktemp("server") / "log.txt") as running:
        yield running


@pytest.fixture(scope="session")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def visit(browser, server):
    """`visit("/pose?test=3")` opens a new visitor's tab. Other keywords go to Playwright's `new_context`.

    The test fails on a console error, a traceback, or a request to another host.
    """
    visitors, logged = [], server.log.stat().st_size

    def open_tab(path="/", url=server.url, **options):
        visitors.append(Visitor(browser, url, **options))
        return visitors[-1].open(path)

    yield open_tab
    for visitor in visitors:
        visitor.close()
    assert [fault for visitor in visitors for fault in visitor.faults] == []
    log = server.log.read_bytes()[logged:].decode(errors="replace")
    assert "Traceback" not in log, log
