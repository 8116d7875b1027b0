from decimal import Decimal
from fractions import Fraction

import numpy
import pytest
import sympy

import stepcheck
from stepcheck import InputError, Verdict

n, k, b = sympy.symbols("n k b")


@pytest.mark.parametrize(
    "three_tenths",
    [
        "0.3",
        0.3,
        Fraction(3, 10),
        Decimal("3E-1"),
        numpy.float64(0.3),
        numpy.float32(0.3),
        sympy.Rational(3, 10),
        sympy.Float(0.3),
    ],
)
def test_each_kind_of_number_is_read_exactly(three_tenths):
    assert stepcheck.limit("n*(c - 3/10)", set={"c": three_tenths}).exact == "0"


@pytest.mark.parametrize("million", [10**6, 1e6, numpy.int64(10**6), Decimal("1E+6"), sympy.Integer(10**6)])
def test_each_kind_of_integer_is_an_index(million):
    assert stepcheck.sum("1", to=million, digits=7).enclosure.value == "1000000"


@pytest.mark.parametrize(
    "value", [float("nan"), float("inf"), Decimal("NaN"), numpy.float32("inf"), sympy.oo, sympy.nan]
)
def test_numbers_must_be_finite(value):
    with pytest.raises(InputError):
        stepcheck.check(a="n^-b", set={"b": value})


@pytest.mark.parametrize("value", [True, numpy.True_, 1j, b"1/n", [1]])
def test_other_types_are_refused(value):
    with pytest.raises(TypeError, match="expected a formula"):
        stepcheck.check(a=value)


@pytest.mark.parametrize(
    "expression",
    [
        0.2 / (k + 10) ** 0.602,
        1 / (2 * k * sympy.log(k, 2)),
        sympy.E / sympy.sqrt(k) + sympy.exp(-k) * sympy.pi,
        sympy.Max(sympy.Rational(1, 5), 1 / k) * sympy.Abs(sympy.sin(k)) + sympy.Min(3, k),
        sympy.ceiling(k / 3) ** -2 + sympy.Mod(k, 3),
        sympy.binomial(2 * k, k) / sympy.factorial(k) + sympy.harmonic(k) + sympy.gamma(k),
        sympy.Piecewise((1, (k > 2) & (k <= 4)), (2, sympy.Eq(k, 5) | (k < 3)), (1 / k, True)),
        (-1) ** k * k ** sympy.Rational(-2, 3),
    ],
)
def test_sympy_expressions_keep_their_values(expression):
    expected = float(sum(expression.subs(k, index) for index in range(2, 9)))
    assert float(stepcheck.sum(expression, from_=2, to=8).enclosure.value) == pytest.approx(expected, rel=1e-12)


def test_sympy_symbols_name_parameters():
    assert stepcheck.check(a=n**-b, assumptions="A3", set={b: 1}).verdict is Verdict.HOLDS
    assert stepcheck.series(n**-b, where=[b > 1]).verdict is stepcheck.Convergence.CONVERGES


@pytest.mark.parametrize(
    "expression",
    [sympy.I / n, sympy.EulerGamma / n, sympy.Symbol("e") / n, sympy.Function("f")(n), sympy.Piecewise((1, n < 3))],
)
def test_sympy_expressions_that_would_be_misread_are_refused(expression):
    with pytest.raises(InputError, match="SymPy"):
        stepcheck.series(expression)


def test_bad_input_is_a_value_error_with_a_caret():
    with pytest.raises(ValueError, match=r"(?s)sqrt.*\^") as caught:
        stepcheck.series("1/sqr(n)")
    assert isinstance(caught.value, InputError)


def test_a_misspelt_keyword_is_refused():
    with pytest.raises(TypeError, match="assumption"):
        stepcheck.check(a="1/n", assumption="A3")
