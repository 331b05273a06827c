"""Hands a run's tasks to a Dask client, which schedules them and plays lost ones again."""

from collections import deque
from time import monotonic
from typing import TYPE_CHECKING, Any, TypeAlias

from casus import _native

if TYPE_CHECKING:
    from distributed import Client

Task: TypeAlias = tuple[str, str, list[int]]

RECOUNT_SECONDS = 2.0


def play_games(task: Task) -> str:
    return _native.play_task(task)


class Queue:
    """Tasks come out in the order that they went in."""

    def __init__(self, client: "Client") -> None:
        self._client: Any = client
        self._futures: deque[Any] = deque()
        self._threads = 0
        self._recount = 0.0

    def threads(self) -> int:
        """A cluster may grow or shrink while a run goes on."""
        if monotonic() >= self._recount:
            self._threads = sum(self._client.nthreads().values())
            self._recount = monotonic() + RECOUNT_SECONDS
        return self._threads

    def submit(self, task: Task) -> None:
        self._futures.append(self._client.submit(play_games, task, pure=False))

    def collect(self, seconds: float) -> str | None:
        # A timeout on `result` would cut a slow transfer short, again and again.
        from distributed import wait

        try:
            wait(self._futures[0], timeout=seconds)  # type: ignore[no-untyped-call]
        except TimeoutError:
            return None
        result: str = self._futures.popleft().result()
        return result

    def clear(self) -> None:
        self._futures.clear()
