"""What a visitor sees first. Nothing here imports torch, which takes seconds on a cold start."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import streamlit as st

MARK = """<circle cx="16" cy="16" r="16" fill="#2f83d4"/>
<path d="M10 22 21 11M13 11h8v8" fill="none" stroke="#fff" stroke-width="3.2" stroke-linecap="round"
stroke-linejoin="round"/>"""
ICON = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32">{MARK}</svg>'
LOGO = f"""<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 226 32">{MARK}
<text x="41" y="23.5" textLength="180" lengthAdjust="spacingAndGlyphs" fill="#2f83d4"
font-family="system-ui, sans-serif" font-size="21" font-weight="600">CapsNet Explorer</text></svg>"""

# Streamlit has no setting for its margins, which push the figures below the fold. It also starts to fade each
# element on every run, which makes the browser paint the figures twice for each answer to the pen.
# The session's element takes no room, and so must take no gap.
STYLE = """<style>
[data-testid='stMainBlockContainer'] { padding: 3.75rem min(3vw, 2.5rem) 3rem; }
[class*='st-key-figure-'] { opacity: 1 !important; transition: none !important; }
.st-key-figure-session { position: absolute; width: 0; }
</style>"""


class Entry(NamedTuple):
    address: str
    title: str
    question: str


def open_app(entries: Sequence[Entry]) -> None:
    st.set_page_config(page_title="CapsNet Explorer", page_icon=ICON, layout="wide")
    links: dict[Entry, st.Page] = {}
    for entry in entries:  # they have no Material icons, which Streamlit would fetch from Google as favicons
        links[entry] = st.Page(partial(_open, entry, links), title=entry.title, url_path=entry.address)
    current = st.navigation(list(links.values()), position="top")
    current.run()
    for entry, following in pairwise(entries):
        if links[entry] is current:
            st.page_link(links[following], label=f"Next: {following.question} →")
    if links[entries[0]] is current:
        st.page_link(links[entries[-1]], label="New to capsules? Take the ten-minute tour →")


def _open(entry: Entry, links: dict[Entry, st.Page]) -> None:
    st.html(STYLE)
    st.logo(LOGO)
    title, tools = st.columns([5, 4])
    title.title(entry.question, anchor=False)
    with st.spinner("Loading the network…"):
        from .running import arrive, run_page

        visit = arrive({entry.address: entry.title for entry in links}, entry.address)
    run_page(visit, tools, {entry.address: link for entry, link in links.items()})
