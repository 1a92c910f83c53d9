"""Ctrl-C, at the few moments when it must not raise KeyboardInterrupt on the spot."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any


@contextmanager
def ctrl_c_held() -> Iterator[Callable[[], None]]:
    """Raises it at the end of the block, or sooner if the block calls the function it is given."""
    pressed = threading.Event()

    def stop_if_pressed() -> None:
        if pressed.is_set():
            raise KeyboardInterrupt

    with _handled_by(lambda *_: pressed.set()):
        yield stop_if_pressed
    stop_if_pressed()


def ctrl_c_ignored() -> AbstractContextManager[None]:
    """Processes started meanwhile stay deaf to it, and so leave it to us to stop them quietly."""
    return _handled_by(signal.SIG_IGN)


@contextmanager
def _handled_by(handler: Any) -> Iterator[None]:
    """A handler that the user's own program has set is left alone."""
    is_ours = signal.getsignal(signal.SIGINT) is signal.default_int_handler
    if not is_ours or threading.current_thread() is not threading.main_thread():
        yield
        return
    signal.signal(signal.SIGINT, handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
