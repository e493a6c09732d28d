from threading import Event

import pytest
from capsnet_app.server import jobs
from capsnet_app.server.jobs import Jobs

from capsnet_core import CapsNetError


def test_work_is_done_once_for_each_key():
    shared, runs = Jobs(), []
    results = [shared.ask(key, lambda _: runs.append(0) or len(runs)).future.result() for key in "abab"]
    assert results == [1, 2, 1, 2]


def test_only_the_results_asked_for_last_are_kept(monkeypatch):
    monkeypatch.setattr(jobs, "MOST_JOBS", 2)
    shared = Jobs()
    a, b, _, _ = (shared.ask(key, lambda _: None) for key in "abac")
    assert shared.ask("a", lambda _: None) is a
    assert shared.ask("b", lambda _: None) is not b


def test_a_job_that_nobody_waits_for_stops_and_starts_afresh_when_asked_again():
    shared, halfway, left = Jobs(), Event(), Event()

    def work(progress):
        progress(0.5)
        halfway.set()
        left.wait()
        progress(1)
        return "finished"

    job = shared.ask("a", work)
    halfway.wait()
    job.asked_at -= 2 * jobs.PATIENCE
    left.set()
    job.future.exception()
    assert (job.abandoned, job.share) == (True, 0.5)
    assert shared.ask("a", work).future.result() == "finished"


def test_a_failure_reaches_whoever_asked():
    def work(_):
        raise CapsNetError("No.")

    with pytest.raises(CapsNetError, match="No"):
        Jobs().ask("a", work).future.result()
