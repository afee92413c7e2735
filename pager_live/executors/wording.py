"""What a model is shown for one action: the same whether it is served, in process, or trained."""

import io

from jinja2 import TemplateError
from PIL import Image

from pager_live.errors import Refusal
from pager_live.executors.policy import Observation
from pager_live.executors.profile import Profile
from pager_live.models.prompts import templates
from pager_live.screen.view import WINDOW


class Wording:
    """The text comes first, then the target picture, then the screen."""

    def __init__(self, profile: Profile) -> None:
        self.profile, self._templates = profile, templates(sandboxed=True)

    def text(self, seen: Observation) -> str:
        """Raises a Refusal."""
        profile, known = self.profile, self._templates
        values = {
            "question": seen.question,
            "pictured": bool(self.picture(seen)),
            "subtask": seen.subtask,
            "done": [*map(profile.written, seen.done)],
            "earlier": [*map(profile.written, seen.earlier)],
            "width": profile.span[0],
            "height": profile.span[1],
        }
        try:
            own = known.from_string(profile.prompt) if profile.prompt else None
            return (own or known.get_template("action.j2")).render(values).strip()
        except TemplateError as error:
            message = f"The profile's prompt cannot be filled in: {error}. It may use"
            raise Refusal("bad_input", f"{message} {', '.join(values)}.") from error

    def picture(self, seen: Observation) -> bytes | None:
        return seen.picture if self.profile.picture else None

    def screen(self, seen: Observation) -> bytes:
        if self.profile.resize == WINDOW:
            return seen.screenshot
        with Image.open(io.BytesIO(seen.screenshot)) as image:
            resized = image.resize(self.profile.resize, Image.Resampling.BICUBIC)
        resized.save(file := io.BytesIO(), "PNG")
        return file.getvalue()

    def pictures(self, seen: Observation) -> list[bytes]:
        return [png for png in (self.picture(seen), self.screen(seen)) if png]

    def message(self, seen: Observation) -> dict[str, object]:
        """As a chat template takes it, with the pictures apart."""
        slots = [{"type": "image"}] * (1 + bool(self.picture(seen)))
        return {"role": "user", "content": [{"type": "text", "text": self.text(seen)}, *slots]}
