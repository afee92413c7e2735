from scripts.reference import PAGE, reference


def test_the_reference_of_operations_is_current() -> None:
    assert PAGE.read_text(encoding="utf-8") == reference(), "run python scripts/reference.py"
