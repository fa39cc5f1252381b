from collections.abc import Iterable

from kipfast._core.engine import Engine
from kipfast._core.indexer import Indexer

class Evidence:
    keys: list[str]
    sums: list[float]
    is_long: bool
    screened: bytes
    features: bytes
    categories: bytes
    logits: list[float]
    faults: list[int]

def normalise(engine: Engine, phrase: str) -> tuple[str, bool]: ...
def tag(
    engine: Engine, text_or_tokens: str | Iterable[str], forms: bool = False
) -> list[tuple[str, str, int, int]]: ...
def gather_evidence(engine: Engine, text: str) -> Evidence: ...
def read_voters(engine: Engine, text: str) -> bytes: ...
def read_terms(
    engine: Engine, text: str
) -> tuple[bytes, list[tuple[str, str, int, tuple[int, int], bool]]]: ...
def read_nominees(engine: Engine, indexer: Indexer, text: str) -> tuple[list[int], bytes]: ...
