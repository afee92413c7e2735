"""The script that rebuilds the gallery."""

from examples.gallery import FIGURES, HEAD, HERE


def test_it_rewrites_only_the_table_of_the_readme() -> None:
    rewritten = (HERE / "README.md").read_text("utf-8").partition(HEAD)[2]
    assert len(rewritten.splitlines()) == len(FIGURES)
