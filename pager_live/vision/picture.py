"""A picture file, upright and with its transparency resolved."""

from __future__ import annotations

import io
import warnings
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from pager_live import limits
from pager_live.errors import Refusal

FORMATS = ("PNG", "JPEG", "WEBP")
MODEL_SIDE = 1024


@dataclass(frozen=True, eq=False)
class Picture:
    image: Image.Image
    """RGB, at its own size, turned as its EXIF data asks."""

    @classmethod
    def open(cls, path: Path | str) -> Picture:
        """Raises a Refusal."""
        path = Path(path)
        try:
            if not path.is_file():
                raise _bad(path, "is not a file" if path.exists() else "does not exist")
            if path.stat().st_size > limits.PICTURE_BYTES:
                raise _bad(path, f"is larger than the limit of {limits.PICTURE_BYTES // 10**6} MB")
            with warnings.catch_warnings(action="ignore"), Image.open(path, "r", FORMATS) as file:
                if file.width * file.height > limits.PIXELS:
                    raise Image.DecompressionBombError
                return cls(_flattened(ImageOps.exif_transpose(file)))
        except Image.DecompressionBombError:
            limit = f"{limits.PIXELS // 10**6} million pixels"
            raise _bad(path, f"has more than the limit of {limit}. Scale it down") from None
        except UnidentifiedImageError:
            raise _bad(path, "is not a PNG, JPEG or WebP file") from None
        except (OSError, ValueError, SyntaxError, EOFError) as error:
            raise _bad(path, f"cannot be read: {error}") from None

    def png(self) -> bytes:
        """The picture at a size that a model takes."""
        small, file = self.image.copy(), io.BytesIO()
        small.thumbnail((MODEL_SIDE, MODEL_SIDE), Image.Resampling.LANCZOS)
        small.save(file, "PNG")
        return file.getvalue()


def _bad(path: Path, cause: str) -> Refusal:
    return Refusal("bad_input", f"The picture {path} {cause}.", str(path))


def _flattened(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # Pillow clips 16 bits to 8, and does not scale them
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    image = image.convert("RGBA")
    colours, alpha = image.convert("RGB"), image.getchannel("A")
    solid = alpha.point(lambda opacity: 255 * (opacity > 127))
    shades = colours.convert("L").histogram(solid)
    if sum(shades[200:]) > 0.9 * sum(shades) and sum(shades) < image.width * image.height / 5:
        colours = ImageOps.invert(colours)  # light ink on nothing would vanish on white
    return Image.composite(colours, Image.new("RGB", image.size, "white"), alpha)
