"""Logged steps as the messages and images that TRL's SFTTrainer reads."""

import hashlib
import json
from collections.abc import Sequence
from pathlib import Path

import pyarrow.parquet as pq

from pager_live.errors import Refusal
from pager_live.executors.profile import Profile
from pager_live.executors.wording import Wording
from pager_live.runs.folder import drafting, writing
from pager_live.training.steps import HELD_OUT, files_in, read_turns


def export_steps(data: Sequence[Path], out: Path, profile: Profile, overwrite: bool = False) -> int:
    """Each reply is the reference action. Gives the number of lines. Raises a Stop."""
    if out.exists() and not overwrite:
        raise Refusal("bad_input", f"{out} exists. Name another file, or add --overwrite.")
    files, wording, count = files_in(data), Wording(profile), 0
    splits = {s for file in files for s in pq.read_table(file, columns=["split"])[0].to_pylist()}
    if len(splits) > 1 and splits.intersection(HELD_OUT):
        message = (
            f"These steps are of the splits {' and '.join(sorted(splits))}. Export each apart."
        )
        raise Refusal("bad_input", message)
    with writing(images := out.with_name(f"{out.stem}-images")):
        images.mkdir(parents=True, exist_ok=True)

    def kept(png: bytes) -> str:
        (path := images / f"{hashlib.sha256(png).hexdigest()[:24]}.png").write_bytes(png)
        return path.relative_to(out.parent).as_posix()

    with drafting(out) as draft, draft.open("w", encoding="utf-8") as lines:
        for turn in (turn for file in files for turn in read_turns(file) if turn.admissible):
            said = [{"type": "text", "text": profile.written(turn.admissible[0])}]
            messages = [wording.message(turn.seen), {"role": "assistant", "content": said}]
            row = {"messages": messages, "images": [*map(kept, wording.pictures(turn.seen))]}
            lines.write(json.dumps(row, ensure_ascii=False) + "\n")
            count += 1
    return count
