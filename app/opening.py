"""What a visitor sees first. Nothing here imports torch, which takes seconds on a cold start."""

from importlib import import_module

import streamlit as st

LOGO = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32">
<circle cx="16" cy="16" r="16" fill="#1668b8"/>
<path d="M9 23 22 10M13 10h9v9" fill="none" stroke="#fff" stroke-width="3.5" stroke-linecap="round"
stroke-linejoin="round"/></svg>"""

# Streamlit has no setting for the margins of a page, and its own push the figures below the fold.
MARGINS = "<style>[data-testid='stMainBlockContainer'] { padding: 3.75rem min(3vw, 2.5rem) 3rem; }</style>"


def open_page(view: str, question: str) -> None:
    st.html(MARGINS)
    st.title(question, anchor=False)
    with st.spinner("Loading the network…"):
        from .frame import frame

        show = import_module(f".views.{view}", __package__).show
    frame(show)
