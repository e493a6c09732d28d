from playwright.sync_api import expect

from tests.app.driving import serve


def test_capsnet_explore_runs_from_any_folder_with_the_theme(visit, tmp_path):
    with serve(tmp_path / "log.txt", start=("capsnet_core.cli", "explore"), folder=tmp_path) as server:
        visitor = visit("/?test=1", url=server.url, color_scheme="dark")
        visitor.reads(2)
        expect(visitor.page.get_by_test_id("stApp")).to_have_css("background-color", "rgb(15, 19, 26)")
        visitor.page.goto("about:blank")  # before its server goes
