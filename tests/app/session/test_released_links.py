"""The links that release 0c82d5c offered, one for each page, open the same views."""

import json
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

LINKS = json.loads((Path(__file__).parents[2] / "release" / "0c82d5c" / "expected.json").read_text())["links"]
SHOWN = {
    "/": "Reads as",
    "/routing": "Iteration 2 of 4",
    "/squash": "In iteration 1",
    "/pose": "Reads as 4",
    "/transform": "Warped by 0.5×",
    "/overlap": "Can routing pull two digits apart?",
    "/evaluate": "Where does it fail?",
    "/train": "How does it learn?",
    "/tour": "4. Routing is soft clustering",
}


@pytest.mark.parametrize("link", LINKS, ids=lambda link: urlsplit(link).path)
def test_a_link_opens_its_view_and_loses_no_parameter(visit, link):
    visitor, (_, _, path, query, _) = visit(link), urlsplit(link)
    expect(visitor.page.get_by_text(SHOWN[path]).first).to_be_visible()
    expect(visitor.page.get_by_text("link is damaged")).to_have_count(0)
    wanted = set(parse_qsl(query)) - {("v", "1")}
    for _ in range(100):  # each figure adds its own parameters once it is drawn
        if not (lost := wanted - set(parse_qsl(urlsplit(visitor.link()).query))):
            break
        visitor.page.wait_for_timeout(200)
    assert not lost
