"""Spells numbers, schedules and SymPy's expressions as formulas. Text and floats go straight to the library."""

import numbers
import sys
import types
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from ._errors import InputError


def spelling(value: object) -> str:
    # A SymPy expression can exist only if SymPy is loaded, and loading it is slow.
    sympy = sys.modules.get("sympy")
    if sympy is not None and isinstance(value, sympy.Basic):
        from ._sympy_input import FormulaPrinter

        return str(FormulaPrinter().doprint(value))
    if (
        (callable(value) and not isinstance(value, type))
        or isinstance(value, types.GeneratorType)
        or hasattr(value, "get_last_lr")
    ):
        from ._schedules import checked_source

        return checked_source(value)
    if isinstance(value, bool) or not isinstance(value, numbers.Real | Decimal):
        raise TypeError(f"expected a formula or a real number, not {type(value).__name__}")
    if isinstance(value, numbers.Rational):
        return str(value)
    # NumPy prints the shortest decimal for a value's own width, so float32(0.3) is 0.3.
    decimal = Decimal(str(value))
    if not decimal.is_finite():
        raise InputError(f"a number must be finite, not {value}")
    return str(decimal).lower()


def declared_signs(positional: tuple[object, ...], keywords: dict[str, Any]) -> list[str]:
    """What the SymPy symbols in the formulas of a call say of their signs. The index is left out."""
    sympy = sys.modules.get("sympy")
    if sympy is None:
        return []
    from ._core import _parameters

    subjects = [*positional, keywords.get("formula")]
    others = keywords.get("sequences")
    sequences = [keywords.get("a"), keywords.get("delta"), *(others.values() if isinstance(others, Mapping) else [])]
    relations = {"is_positive": ">", "is_negative": "<", "is_nonnegative": ">=", "is_nonpositive": "<="}
    signs = set()
    for formula in subjects + sequences:
        if formula is None or not isinstance(formula, sympy.Basic):
            continue
        parameters = _parameters(spelling(formula), keywords.get("index") or "")
        # The only name in the term of a series is its index.
        if (
            any(formula is subject for subject in subjects)
            and len(formula.free_symbols) == 1
            and not keywords.get("index")
        ):
            continue
        for symbol in formula.free_symbols:
            relation = next((sign for fact, sign in relations.items() if getattr(symbol, fact)), None)
            if relation and set(_parameters(f"n + {symbol.name}", "n")) & set(parameters):
                signs.add(f"{symbol.name} {relation} 0")
    return sorted(signs)
