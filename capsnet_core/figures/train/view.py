"""What the reader of the Train figures can choose."""

from ..view import Index, Listed, View


class TrainView(View):
    run: str | None = None  # the one that is watched, if not the newest
    compare: Listed[str] = []
    moment: Index | None = None  # a snapshot, if not the latest
