"""What a visitor sees first. Nothing here imports torch, which takes seconds on a cold start."""

from importlib import import_module

import streamlit as st

MARK = """<circle cx="16" cy="16" r="16" fill="#2f83d4"/>
<path d="M10 22 21 11M13 11h8v8" fill="none" stroke="#fff" stroke-width="3.2" stroke-linecap="round"
stroke-linejoin="round"/>"""
ICON = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32">{MARK}</svg>'
LOGO = f"""<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 226 32">{MARK}
<text x="41" y="23.5" textLength="180" lengthAdjust="spacingAndGlyphs" fill="#2f83d4"
font-family="system-ui, sans-serif" font-size="21" font-weight="600">CapsNet Explorer</text></svg>"""

# Streamlit has no setting for either. Its margins push the figures below the fold. It also starts to fade the
# page on every run, which makes the browser paint all of it twice for each answer to the pen.
STYLE = """<style>
[data-testid='stMainBlockContainer'] { padding: 3.75rem min(3vw, 2.5rem) 3rem; }
[data-stale='true'] { opacity: 1 !important; transition: none !important; }
</style>"""

WITHOUT_PANEL = ("tour", "overlap", "evaluate", "train")


def open_page(view: str, question: str) -> None:
    st.html(STYLE)
    st.logo(LOGO)
    title, tools = st.columns([5, 4])
    title.title(question, anchor=False)
    with st.spinner("Loading the network…"):
        from .arriving import arrive
        from .frame import frame, whole
        from .toolbar import toolbar

        page = import_module(f".views.{view}", __package__)
    arrive(view)
    with tools:
        toolbar(has_digit=view not in WITHOUT_PANEL)
    if view in WITHOUT_PANEL:
        whole(page.show)
    else:
        frame(page.show)
