"""SymPy's own spelling, changed where stepcheck would read it differently."""

import sys
from typing import Any, NoReturn

import sympy
from sympy.printing.str import StrPrinter

from ._errors import InputError

_FUNCTION_NAMES = {"Abs": "abs", "Max": "max", "Min": "min", "ceiling": "ceil"}


class FormulaPrinter(StrPrinter):  # type: ignore[misc]
    def _print_Function(self, call: Any) -> str:
        name = type(call).__name__
        if isinstance(call, sympy.core.function.AppliedUndef):
            raise InputError(f"the SymPy function {name} has no definition")
        return f"{_FUNCTION_NAMES.get(name, name)}({self.stringify(call.args, ', ')})"

    _print_LatticeOp = _print_Function

    def _print_Symbol(self, symbol: Any) -> str:
        if symbol.name in ("e", "pi"):
            raise InputError(f"the SymPy symbol {symbol.name} would be read as the constant; rename it")
        return str(symbol.name)

    def _print_Exp1(self, _: Any) -> str:
        return "e"

    def _print_Float(self, number: Any) -> str:
        is_double = number._prec == sys.float_info.mant_dig and sympy.Float(float(number)) == number
        return repr(float(number)) if is_double else str(number)

    def _print_Mod(self, remainder: Any) -> str:
        dividend, divisor = remainder.args
        return f"({self._print(dividend - divisor * sympy.floor(dividend / divisor))})"

    def _print_Piecewise(self, cases: Any) -> str:
        *guarded, (otherwise, last_condition) = cases.args
        if last_condition is not sympy.true:
            raise InputError("a SymPy Piecewise must end in a case whose condition is True")
        opening = "".join(f"if({self._print(condition)}, {self._print(value)}, " for value, condition in guarded)
        return f"{opening}{self._print(otherwise)}{')' * len(guarded)}"

    def _print_Sum(self, whole: Any) -> str:
        text = str(self._print(whole.function))
        for variable, low, high in whole.limits:
            end = "inf" if high is sympy.oo else self._print(high)
            name = "sum" if isinstance(whole, sympy.Sum) else "prod"
            text = f"{name}({text}, {variable.name}, {self._print(low)}, {end})"
        return text

    _print_Product = _print_Sum

    def _print_Relational(self, relation: Any) -> str:
        return f"{self._print(relation.lhs)} {relation.rel_op} {self._print(relation.rhs)}"

    def _print_And(self, conditions: Any) -> str:
        return f"({self.stringify(conditions.args, ' and ')})"

    def _print_Or(self, conditions: Any) -> str:
        return f"({self.stringify(conditions.args, ' or ')})"

    def _refuse(self, constant: Any) -> NoReturn:
        raise InputError(f"a formula cannot contain SymPy's {constant}")

    # Their names would be read as parameters.
    _print_Infinity = _print_NegativeInfinity = _print_ComplexInfinity = _print_NaN = _print_ImaginaryUnit = _refuse
    _print_EulerGamma = _print_GoldenRatio = _print_Catalan = _print_TribonacciConstant = _refuse
