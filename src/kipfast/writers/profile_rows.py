"""A row for each phrase of a profile."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from kipfast.profiles.records import STATES, ProfilePhrase
from kipfast.writers.rows import PlainRows

if TYPE_CHECKING:
    import pyarrow as pa


class ProfileRows(PlainRows):
    def __init__(self, phrases: Sequence[ProfilePhrase], by_state: bool) -> None:
        """A table on a terminal shows the phrases under a heading for each state."""
        if not by_state:
            super().__init__(phrase._asdict() for phrase in phrases)
            return
        groups: dict[str, list[dict[str, object]]] = {state: [] for state in STATES}
        for phrase in phrases:
            row = {"text": phrase.text, "papers": phrase.documents or None, "source": phrase.source}
            groups[phrase.state].append(dict(row))
        super().__init__({"id": state, "phrases": rows} for state, rows in groups.items() if rows)

    def schema(self) -> "pa.Schema":
        import pyarrow as pa

        *texts, count = ProfilePhrase._fields
        return pa.schema([*((name, pa.string()) for name in texts), (count, pa.int64())])
