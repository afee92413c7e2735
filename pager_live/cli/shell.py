"""Requests at a prompt, or from a pipe."""

import io
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_state_path

from pager_live.api.canvas import Canvas
from pager_live.api.glimpses import Glimpse
from pager_live.cli import display
from pager_live.errors import Refusal, Stop, Terminated
from pager_live.runs.result import Result

HELP = """\
Say what to draw, and then go on from there:

  Draw triangle ABC         now draw its incircle     make it red
  move A to (1, 2)          rename C to P             delete c

  undo                      takes back the last request
  clear                     begins a new figure
  open FILE                 begins with a .ggb, or redraws a picture
  save FILE.ggb             or .svg .png .pdf .tex .html .txt .mp4; `save!` replaces a file
  list                      the objects on the canvas
  quit                      or Ctrl+D. Ctrl+C stops a request.

With --headed you can draw and drag in the browser between requests."""
_ON_FILE = re.compile(r"(?i)(save!?|open)(?:\s+(?:(?:it\s+)?(?:as|to)\s+)?(.+))?")


@dataclass
class Shell:
    canvas: Canvas
    as_json: bool = False

    def run(self, scene: Path | None) -> int:
        """From a pipe, the exit code is that of the first line that did not succeed."""
        if scene and (code := self._show(self.canvas.ask(scene=scene))):
            return code
        codes, is_typed = [0], sys.stdin.isatty()
        for line in _typed() if is_typed else _piped():
            if line.casefold() in ("quit", "exit"):
                break
            try:
                if line and not line.startswith("#"):
                    codes.append(self._obey(line, echo=not is_typed))
            except Stop as stop:
                codes.append(self._show(Result(status=stop.status, request=line).stopped(stop)))
            except KeyboardInterrupt as interrupt:
                if not is_typed or isinstance(interrupt, Terminated):
                    raise
                display.warn("stopped")
        return 0 if is_typed else next(filter(None, codes), 0)

    def _obey(self, line: str, echo: bool) -> int:
        if echo and not self.as_json:
            display.out.print(f"> {line}", style="bold")
        if line.casefold() in ("help", "?"):
            return self._tell(HELP)
        if line.casefold() == "list":
            objects = self.canvas.objects()
            lines = (f"{o.name} = {o.definition}{', hidden' * (not o.visible)}" for o in objects)
            return self._tell("\n".join(lines) or "The canvas is empty.")
        if not (found := _ON_FILE.fullmatch(line)):
            return self._ask(line)
        verb, name = found[1].lower(), (found[2] or "").strip("\"'“”")
        if not name:
            raise Refusal("bad_input", f"Name the file, as in “{verb} figure.ggb”.")
        if verb != "open":
            return self._save(line, Path(name), overwrite=verb == "save!")
        is_scene = Path(name).suffix.lower() == ".ggb"
        return self._ask("", *((name, None) if is_scene else (None, name)))

    def _ask(self, request: str, scene: str | None = None, image: str | None = None) -> int:
        with display.progress("planning") as update:

            def watch(now: Glimpse) -> None:
                update(description=now.says, completed=now.done, total=now.total)

            result = self.canvas.ask(request, scene=scene, image=image, watch=watch)
        return self._show(result)

    def _save(self, line: str, file: Path, overwrite: bool) -> int:
        try:
            with display.progress(f"making {file}"):
                saved = self.canvas.save(file, overwrite=overwrite)
        except Refusal as refusal:
            hint = " `save!` replaces it." * (refusal.code == "exists")
            raise Refusal(refusal.code, refusal.message + hint) from refusal
        if not self.as_json:
            return self._tell(f"saved {saved}")
        files = {"saved": saved.name}
        return self._show(
            Result(status="verified", request=line, folder=str(saved.parent), files=files)
        )

    def _tell(self, text: str) -> int:
        (display.err if self.as_json else display.out).print(text)
        return 0

    def _show(self, result: Result) -> int:
        if self.as_json:
            print(result.model_dump_json(), flush=True)
        else:
            display.show_result(result, files=("figure",))
        return result.exit_code


def _typed() -> Iterator[str]:
    from prompt_toolkit import PromptSession
    from prompt_toolkit.history import FileHistory

    history = FileHistory(user_state_path("pager-live", ensure_exists=True) / "history")
    prompt: PromptSession[str] = PromptSession("> ", history=history)
    display.err.print("Say what to draw, or type `help`.")
    with suppress(EOFError):
        while True:
            try:
                yield prompt.prompt().strip()
            except KeyboardInterrupt as interrupt:
                if isinstance(interrupt, Terminated):
                    raise


def _piped() -> Iterator[str]:
    try:
        yield from map(str.strip, io.TextIOWrapper(sys.stdin.buffer, "utf-8-sig"))
    except UnicodeDecodeError as error:
        message = f"The input cannot be read as text ({error.reason}). Save it as plain UTF-8."
        raise Refusal("bad_input", message) from error
