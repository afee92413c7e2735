"""A ruler for PDFs."""

from pypdf import PageObject


def strokes_in_cm(page: PageObject) -> list[float]:
    """The length of each straight piece, as it is printed."""
    lengths, pen = [], 0j

    def visit(operator: bytes, operands: list, matrix: list[float], _: object) -> None:
        nonlocal pen
        if operator in (b"m", b"l"):
            a, b, c, d, e, f = matrix
            x, y = map(float, operands)
            start, pen = pen, complex(a * x + c * y + e, b * x + d * y + f)
            lengths.extend([abs(pen - start) / 72 * 2.54] * (operator == b"l"))

    page.extract_text(visitor_operand_before=visit)
    return lengths
