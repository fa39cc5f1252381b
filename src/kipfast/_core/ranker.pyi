from collections.abc import Mapping

HIDDEN: int
SCREENED: int
VALUES_PER_CATEGORY: int

class Network:
    def __init__(
        self,
        screen_weights: list[float],
        bias: list[float],
        features: list[list[float]],
        categories: Mapping[tuple[int, int], list[float]],
        output: list[float],
        output_bias: float,
        duplicate_bar: float,
        finalists: int,
    ) -> None: ...
