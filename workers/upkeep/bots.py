from collections.abc import Callable


def sweeps() -> list[tuple[float, Callable[[], None]]]:
    return []
