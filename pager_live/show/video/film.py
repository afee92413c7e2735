"""From a reel to the files of a video."""

from pathlib import Path

import av

from pager_live.errors import Fault
from pager_live.geogebra.press import Press
from pager_live.plan.model import Plan
from pager_live.runs.folder import drafting
from pager_live.runs.result import Result
from pager_live.show.paper.svg import CREDIT
from pager_live.show.video.encoding import subtitles, write_gif, write_video
from pager_live.show.video.finale import finale
from pager_live.show.video.frames import frames, timed
from pager_live.show.video.reel import Reel
from pager_live.show.video.script import dragging, script


def film(
    reel: Reel, result: Result, plan: Plan, press: Press, video: Path, pace: float, gif: bool
) -> dict[str, Path]:
    """The app must still show the run's figure. The other files go beside the video."""
    end = None if result.reason else finale(reel, plan, result.labels)
    earlier = (beat for takes, ended in reel.earlier for beat in script(takes, ended))
    beats = list(
        timed([*earlier, *script(reel.takes, result), *dragging(reel.takes, result, end)], pace)
    )
    files = {"video": video, "subtitles": video.with_suffix(".vtt")}
    try:
        with drafting(video) as draft:
            write_video(frames(beats, press), draft, CREDIT)
        with drafting(files["subtitles"]) as draft:
            draft.write_bytes(subtitles(beats).encode(errors="replace"))
        if gif:
            with drafting(files.setdefault("gif", video.with_suffix(".gif"))) as draft:
                write_gif(video, draft)
    except av.FFmpegError as error:
        message = f"The video could not be encoded ({error}). `replay --record` tries again."
        raise Fault("video_failed", message) from error
    return files
