"""Where a run's exports go."""

from collections.abc import Sequence
from pathlib import Path

from pager_live.errors import Refusal
from pager_live.runs.folder import FILES, drafting, writing
from pager_live.show.exports import SUFFIXES, Export, Format


def export_run(
    export: Export, forms: Sequence[Format], out: Path | None = None, overwrite: bool = False
) -> dict[Format, Path]:
    """Only the run's own exports/ are replaced unasked. Raises a Refusal or a Fault."""
    folder = export.run.folder
    targets = _targets([*dict.fromkeys(forms)], out or folder / "exports")
    if export.scale and targets.keys() <= {"html", "steps"}:
        raise Refusal("bad_input", "--scale is for what is printed: svg, png, pdf and tikz.")
    for target in targets.values():
        if target.resolve() in {(folder / name).resolve() for name in FILES.values()}:
            raise Refusal("bad_input", f"{target} is the run's own file. Name another with --out.")
        if out and target.exists() and not overwrite:
            raise Refusal("bad_input", f"{target} exists. Name another file, or add --overwrite.")
    for form, target in targets.items():
        content = export.to(form)
        with writing(target):
            target.parent.mkdir(parents=True, exist_ok=True)
        with drafting(target) as draft:
            draft.write_bytes(content)
    return targets


def _targets(forms: list[Format], out: Path) -> dict[Format, Path]:
    is_file = out.suffix[1:].isalpha() and not out.is_dir()
    meant = [form for form, suffix in SUFFIXES.items() if is_file and out.suffix.lower() == suffix]
    if not (forms := forms or meant):
        raise Refusal("bad_input", f"Say what to make, with --to {'|'.join(SUFFIXES)}.")
    if not is_file:
        return {f: out / f"{'steps' if f == 'steps' else 'figure'}{SUFFIXES[f]}" for f in forms}
    if len(forms) > 1 or meant not in ([], forms):
        message = f"{out} cannot hold {' and '.join(forms)}. Name a folder, or a file of that kind."
        raise Refusal("bad_input", message)
    return {forms[0]: out}
