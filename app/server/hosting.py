"""What a visitor may do with the host's machine."""

import os
from urllib.parse import urlsplit

import streamlit as st

LOOPBACK = ("localhost", "127.0.0.1", "::1")
PROXY_HEADERS = ("Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Real-IP", "Via")


def is_host() -> bool:
    """Whether only this machine can reach the server, and the visitor came through no proxy."""
    headers = st.context.headers
    try:
        names = st.get_option("server.address"), urlsplit(f"//{headers.get('Host', '')}").hostname
    except ValueError:
        return False
    return all(name in LOOPBACK for name in names) and not any(name in headers for name in PROXY_HEADERS)


def may_train() -> bool:
    """This also decides who sees the host's runs. Any setting but "on" means off."""
    setting = os.environ.get("CAPSNET_TRAINING", "").strip().lower()
    return setting == "on" if setting else is_host()
