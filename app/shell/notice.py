"""Sentences that may hold a user's own words, such as the name of a file or a class."""

from html import escape

import streamlit as st

STYLE = (
    "margin: 0; padding: 0.6rem 0.8rem; border-radius: 8px; background: #e69f0030; overflow-wrap: anywhere"
)


def notice(sentence: str) -> None:
    """Unlike `st.warning`, this never reads a file's name as Markdown."""
    st.html(f'<p role="alert" style="{STYLE}">{escape(sentence)}</p>')


def finding(sentence: str) -> None:
    st.html(f"<p><strong>What this shows.</strong> {escape(sentence)}</p>")
