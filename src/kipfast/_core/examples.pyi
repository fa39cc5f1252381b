from typing import Any

from numpy.typing import NDArray

from kipfast._core.engine import Engine

def screen_rows(engine: Engine, text: str, keyword_hashes: set[int]) -> bytes: ...
def read_finalists(
    engine: Engine, text: str, features: NDArray[Any], categories: NDArray[Any]
) -> list[str]: ...
