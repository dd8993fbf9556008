"""Numbers as a reader sees them: a true minus sign, no "−0.00", and never "nan"."""

import math

NOTHING = "–"  # in place of a number that there is not
RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def fixed(number: float, places: int = 2) -> str:
    if not abs(number) < 1e7:
        return brief(number, 3)
    return f"{number:z.{places}f}".replace("-", "−")


def fixed_or_dash(number: float | None) -> str:
    return NOTHING if number is None else fixed(number)


def brief(number: float, digits: int = 6) -> str:
    """`digits` significant digits, with no trailing zeros. It never rounds 256 to 260."""
    if math.isnan(number):
        return "undefined"
    if math.isinf(number):
        return "∞" if number > 0 else "−∞"
    _, exponent = f"{number:z.{digits - 1}e}".split("e")
    if -6 <= int(exponent) < 7:
        text = f"{number:z.{max(digits - 1 - int(exponent), 0)}f}"
        return (text.rstrip("0").rstrip(".") if "." in text else text).replace("-", "−")
    return scientific(number, digits)


def scientific(number: float, digits: int) -> str:
    mantissa, exponent = f"{number:.{digits - 1}e}".split("e")
    return f"{brief(float(mantissa), digits)}×10{str(int(exponent)).translate(RAISED)}"


def money(number: float, most_places: int = 4) -> str:
    """Two places, and more only where they are not zeros."""
    text = fixed(number, most_places)
    return text if "×" in text else text[: 2 - most_places] + text[2 - most_places :].rstrip("0")


def bracketed(text: str) -> str:
    """A negative number that follows an operator needs brackets."""
    return f"({text})" if text.startswith("−") else text


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"
