"""Watch mode: a check at every save, one thing to fix, and a few keys."""

import contextlib
import os
import queue
import sys
import threading
from collections.abc import Callable, Iterator
from pathlib import Path

from rich.console import Console
from rich.text import Text

from grader.authoring import Exercise, catalogue
from grader.engine.result import Result
from grader.errors import StatgradeError
from grader.practice.folder import Folder
from grader.practice.progress import Progress
from grader.report import study, terminal, words

WATCHED = (".py", ".ipynb", ".zip")
SAVED = "saved"
KEYS = "Watching for changes.  h: hint   n: next exercise   l: list   r: the result   q: quit"


class Watch:
    def __init__(
        self, file: Path, check: Callable[[], Result], show: Callable[[Result], None] | None
    ) -> None:
        """`show` takes the place of the screen, as for JSON."""
        if not file.exists():
            raise StatgradeError(f"{file} does not exist.")
        self._file, self._check, self._show = file, check, show
        self._folder = Folder.around(file if file.is_dir() else file.parent)
        self._console, self._events = Console(highlight=False), queue.SimpleQueue[str]()
        self._progress, self._reading = Progress(), 0
        self.result: Result | None = None

    def run(self) -> None:
        with contextlib.suppress(KeyboardInterrupt), self._saves(), _keys(self._events):
            event = SAVED
            while event != "q":
                if event in (SAVED, *"hnlr"):
                    self._handle(event)
                event = ""
                with contextlib.suppress(queue.Empty):  # Windows sees Ctrl+C only between waits
                    event = self._events.get(timeout=0.5)

    def _handle(self, event: str) -> None:
        with self._console.capture() as screen:
            try:
                if event == SAVED:
                    self.result, self._reading = self._check(), 0
                if self.result and self._show:
                    return self._show(self.result)
                if self.result:
                    self._draw(event, self.result)
            except StatgradeError as error:
                self._console.print(Text(words.printable(f"Error: {error}")))
            self._console.print(Text(f"\n{KEYS}", "dim"))
        self._console.clear()
        print(screen.get(), end="", flush=True)
        return None

    def _draw(self, event: str, result: Result) -> None:
        console, exercises = self._console, self._chapter(result)
        passed = {item.name for item in result.exercises if item.status == "passed"}
        step = result.next_step if result.next_step and result.next_step.diagnosis else None
        step = step or next((item for item in result.exercises if item.score is None), None)
        waiting = [exercise for exercise in exercises if exercise.name not in passed]
        waiting.sort(key=lambda exercise: not step or exercise.name != step.name)
        # With nothing to fix, the first press shows the exercise that is named on the screen.
        self._reading += event == "n"
        current = waiting[max(self._reading - (not step), 0) % len(waiting)] if waiting else None
        if event == "l":
            study.show_list(console, exercises, passed)
        elif event == "n" and current:
            study.show_statement(console, current)
        elif event == "h" and current:
            study.show_hints(console, current, self._hints(current))
        elif step:
            console.print(Text.assemble((step.name, "bold"), f": {words.LABELS[step.status]}\n"))
            terminal.explain(step, console, with_example=True)
        else:
            onward = (
                f"Next is {waiting[0].name}: press n to read it."
                if waiting
                else "`statgrade next` goes on."
            )
            console.print(
                Text(f"{'All that you have written passes. ' * bool(passed)}{onward}", "green")
            )
        for note in result.notes:
            console.print(Text(words.printable(f"Note: {note}")))
        console.print()
        console.print(study.progress_line(console, exercises, passed, self._file.stem[:14]))
        console.print(Text(words.NOT_A_GRADE, "dim"))

    def _chapter(self, result: Result) -> list[Exercise]:
        """What was checked, with the rest of a practice file's chapter."""
        checked = [item.exercise for item in result.exercises]
        names = [
            name for name, path in catalogue.files().items() if path.parent.name == self._file.stem
        ]
        rest = [catalogue.load(name) for name in names if not name.endswith("_lab")]
        return catalogue.in_order(list(dict.fromkeys(checked + rest))) if rest else checked

    def _hints(self, exercise: Exercise) -> list[str]:
        if not self._folder.is_ours:
            return self._progress.next_hint(exercise)
        with Progress.changing(self._folder.path) as progress:
            return progress.next_hint(exercise)

    @contextlib.contextmanager
    def _saves(self) -> Iterator[None]:
        from watchfiles import watch

        stop = threading.Event()
        changes = watch(
            self._folder.path,
            watch_filter=lambda _, path: (
                path.endswith(WATCHED) and not Path(path).name.startswith(".")
            ),
            recursive=self._file.is_dir(),
            step=5,
            rust_timeout=20,
            yield_on_timeout=True,
            stop_event=stop,
        )
        next(changes)  # so that a save during the first check is not missed

        def report() -> None:
            for _ in filter(None, changes):
                self._events.put(SAVED)

        thread = threading.Thread(target=report)
        thread.start()
        try:
            yield
        finally:
            stop.set()
            thread.join()


@contextlib.contextmanager
def _keys(events: queue.SimpleQueue[str]) -> Iterator[None]:
    """Single presses, with no Enter and no echo."""
    if not sys.stdin.isatty():
        yield
        return

    def listen(read: Callable[[], str]) -> None:
        def report() -> None:
            while key := read():
                events.put("q" if key == "\x03" else key.lower())

        threading.Thread(target=report, daemon=True).start()

    if sys.platform == "win32":
        import msvcrt

        listen(msvcrt.getwch)
        yield
    else:
        import termios
        import tty

        before = termios.tcgetattr(0)
        tty.setcbreak(0)
        try:
            listen(lambda: os.read(0, 1).decode("latin-1"))
            yield
        finally:
            termios.tcsetattr(0, termios.TCSADRAIN, before)
