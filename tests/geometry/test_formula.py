import math
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pager_live import limits
from pager_live.geometry.formula import Term, as_term, call, constant, names_in, parse
from tests.geometry.strategies import quick

terms = st.recursive(
    st.sampled_from(["1", "2.5", "pi", "x", "A", "B'", "P_1"]).map(Term),
    lambda inner: st.one_of(
        st.builds(call, st.sampled_from("+-*/^"), inner, inner),
        st.builds(call, st.sampled_from(["neg", "sqrt", "radius"]), inner),
        st.builds(call, st.just("dist"), inner, inner),
    ),
    max_leaves=8,
)


@quick
@given(terms)
def test_a_term_survives_being_written_and_read(term: Term) -> None:
    assert parse(str(term)) == term


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1+2*3", 7),
        ("(1+2)*3", 9),
        ("8-3-2", 3),
        ("8/4/2", 1),
        ("2^3^2", 512),
        ("-2^2", -4),
        ("2^-1", 0.5),
        ("4^2/4+1", 5),
        ("2pi", math.tau),
        ("2(3+1)^2", 32),
        ("3 - -.5", 3.5),
        ("2sqrt(9)", 6),
    ],
)
def test_precedence(text: str, value: float) -> None:
    assert constant(parse(text)) == pytest.approx(value)


def test_x_before_a_bracket_is_a_product() -> None:
    assert parse("x(x+1)") == parse("x*(x+1)")


def test_names_are_neither_numbers_nor_functions() -> None:
    assert names_in(parse("dist(A,B')*pi/2")) == {"A", "B'"}


@pytest.mark.parametrize("value", [0, 100, -2.5, 0.000001, 1e15])
def test_a_number_is_written_so_that_it_reads_back(value: float) -> None:
    assert constant(parse(str(as_term(value)))) == value


@pytest.mark.parametrize("text", ["1/0", "sqrt(-1)", "9^9^9", "dist(A,B)", "x"])
def test_what_has_no_value_is_no_constant(text: str) -> None:
    assert constant(parse(text)) is None


@pytest.mark.parametrize(
    "text", ["", "1+", "(1", "1)", "a=b=c", "2**3", "A.real", "[1]", '"A"', "1;2", "f(,)"]
)
def test_bad_text_is_refused(text: str) -> None:
    with pytest.raises(ValueError, match="is not a name, a number or a formula"):
        parse(text)


def test_a_function_takes_one_number() -> None:
    with pytest.raises(ValueError, match="takes one number"):
        parse("sin(1,2)")


def test_a_formula_has_a_longest_length() -> None:
    with pytest.raises(ValueError, match=str(limits.WORD)):
        parse("1+" * limits.WORD + "1")


def test_nothing_is_run_as_code(tmp_path: Path, capsys: pytest.CaptureFixture[str]) -> None:
    with pytest.raises(ValueError, match="is not a name"):
        parse(f"open({str(tmp_path / 'made')!r}, 'w')")
    assert [constant(parse(text)) for text in ("print(1)", "int(1)", "eval(1)")] == [None] * 3
    assert not list(tmp_path.iterdir())
    assert not capsys.readouterr().out
