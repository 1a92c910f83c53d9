"""The terminal, as a solo game uses it."""

from __future__ import annotations

import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING

from sim.cli.terminal import console, say, say_whole

if TYPE_CHECKING:
    from sim.solo.screen import ScreenLine

_STYLES = {
    "title": "bold underline",
    "heading": "bold",
    "news": "bold red",
    "warning": "yellow",
    "quiet": "dim",
}
_HANGS = {"choice": 4, "table": 19}


class GameConsole:
    """With completion and history at a keyboard. Piped commands are echoed, as if typed."""

    def __init__(self) -> None:
        self.keyboard = None
        if sys.stdin and sys.stdin.isatty() and sys.stdout.isatty():
            from prompt_toolkit import PromptSession
            from prompt_toolkit.shortcuts import CompleteStyle

            self.keyboard = PromptSession[str](complete_style=CompleteStyle.READLINE_LIKE)

    @property
    def width(self) -> int:
        return console().width

    def show(self, lines: Iterable[ScreenLine]) -> None:
        for text, style in lines:
            if style == "map":
                say_whole(text)
            else:
                say(text, _STYLES.get(style, ""), hang=_HANGS.get(style, 0))

    def ask(self, prompt: str, words: Iterable[str] = ()) -> str:
        if self.keyboard:
            import prompt_toolkit
            from prompt_toolkit.completion import WordCompleter

            if not (words := list(words)):
                return prompt_toolkit.prompt(prompt)  # dice stay out of the history
            completer = WordCompleter(words, ignore_case=True, sentence=True)
            return self.keyboard.prompt(prompt, completer=completer)
        if sys.stdin is None:  # closed before the program began
            raise EOFError
        print(prompt, end="", flush=True)
        line = sys.stdin.buffer.readline().decode("utf-8-sig", errors="replace")
        if not sys.stdin.isatty():
            say_whole(line.rstrip())
        if not line:
            raise EOFError
        return line
