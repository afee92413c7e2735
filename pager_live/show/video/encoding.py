"""H.264, GIF and WebVTT. Frames pass through one at a time."""

import html
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import groupby
from pathlib import Path

import av
from av.filter import Graph
from PIL import Image

from pager_live.show.video.frames import RATE, SIZE
from pager_live.show.video.script import Beat

GIF_WIDTH, GIF_RATE, GIF_COLOURS = 800, 10, 64
BT709 = 1
"""What players take a video of this size to be, whatever it says."""


def write_video(frames: Iterable[Image.Image], path: Path, title: str) -> None:
    with av.open(str(path), "w", "mp4", {"movflags": "+faststart"}) as file:
        file.metadata["comment"] = title
        stream = file.add_stream("libx264", RATE, {"preset": "veryfast", "crf": "20"})
        assert isinstance(stream, av.VideoStream)
        stream.width, stream.height, stream.pix_fmt = *SIZE, "yuv420p"
        stream.codec_context.colorspace = BT709
        last, frame = None, av.VideoFrame()
        for number, picture in enumerate(frames):
            if picture is not last:
                rgb = av.VideoFrame.from_image(last := picture)  # type: ignore[no-untyped-call]
                frame = rgb.reformat(format="yuv420p", dst_colorspace="ITU709")
            frame.pts = number
            file.mux(stream.encode(frame))
        file.mux(stream.encode())


def write_gif(video: Path, path: Path) -> None:
    """One pass finds the palette and a second uses it. In one, FFmpeg would hold every frame."""
    (palette,) = _filtered(video, ("palettegen", f"max_colors={GIF_COLOURS}"))
    with av.open(str(path), "w", "gif") as file:
        stream = file.add_stream("gif", GIF_RATE)
        assert isinstance(stream, av.VideoStream)
        stream.width, stream.height = GIF_WIDTH, GIF_WIDTH * SIZE[1] // SIZE[0]
        stream.pix_fmt = "pal8"
        for frame in _filtered(video, ("paletteuse", "dither=none:diff_mode=rectangle"), palette):
            file.mux(stream.encode(frame))
        file.mux(stream.encode())


def _filtered(
    video: Path, last: tuple[str, str], palette: av.VideoFrame | None = None
) -> Iterator[av.VideoFrame]:
    with av.open(str(video)) as file:
        stream, graph = file.streams.video[0], Graph()
        source = graph.add_buffer(template=stream)
        filters = [("fps", str(GIF_RATE)), ("scale", f"{GIF_WIDTH}:-1:flags=area"), last]
        chain = [graph.add(*one) for one in filters]
        graph.link_nodes(source, *chain, graph.add("buffersink"))
        if palette:
            colours = graph.add_buffer(None, 16, 16, palette.format, time_base=stream.time_base)
            colours.link_to(chain[-1], 0, 1)
        graph.configure()
        if palette:
            palette.pts = 0
            colours.push(palette)
            colours.push(None)

        def drained() -> Iterator[av.VideoFrame]:
            with suppress(BlockingIOError, EOFError):
                while True:
                    yield graph.vpull()

        for frame in file.decode(stream):
            source.push(frame)
            yield from drained()
        source.push(None)
        yield from drained()


def subtitles(beats: Iterable[tuple[Beat, range]]) -> str:
    cues = ["WEBVTT"]
    for caption, group in groupby(((b, r) for b, r in beats if r), lambda pair: pair[0].caption):
        spans = [span for _, span in group]
        lines = (f"{caption.heading}: {caption.text}", caption.verdict)
        text = "\n".join(html.escape(" ".join(line.split()), False) for line in lines if line)
        cues.append(f"{_clock(spans[0].start)} --> {_clock(spans[-1].stop)}\n{text}")
    return "\n\n".join(cues) + "\n"


def _clock(frame: int) -> str:
    minutes, seconds = divmod(frame / RATE, 60)
    return f"{minutes // 60:02.0f}:{minutes % 60:02.0f}:{seconds:06.3f}"
