"""Streamlit's command line, with every network on the stand-in device.

It prints each use of the device by a thread that does not hold the app's lock.
"""

import sys
import threading
import traceback

from capsnet_app.server import network
from streamlit.web.cli import main

from capsnet_core.formats import checkpoint
from tests.standin import device


class OwnedLock:
    def __init__(self):
        self._lock, self.owner = threading.Lock(), None

    def acquire(self):
        self._lock.acquire()
        self.owner = threading.current_thread()

    def release(self, *_):
        self.owner = None
        self._lock.release()

    __enter__, __exit__ = acquire, release


def check(operation):
    thread = threading.current_thread()
    if lock.owner is not thread:
        print(f"UNLOCKED {operation}", *traceback.format_stack(limit=8), file=sys.stderr, flush=True)
    elif (kind := "background" if thread.name.startswith("ThreadPool") else "visitor") not in seen:
        seen.add(kind)
        print(f"LOCKED {kind}", file=sys.stderr, flush=True)


seen = set()
network._lock = lock = OwnedLock()
checkpoint.choose_device = lambda wanted=None: device.DEVICE
device.watchers.append(check)
main()
