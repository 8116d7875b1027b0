"""Benchmark inputs, generated from a seed. Each is built so that its answer is known without stepcheck."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from random import Random
from typing import Any

import mpmath
import sympy

Json = dict[str, Any]

# The answer of a program that writes a report instead of a reply, and whose exit status says that all is well.
SUCCESS = "success"


@dataclass(frozen=True)
class Case:
    """A batch request, and the test of an answer. An answer is a reply of stepcheck or the plain text of a peer."""

    request: Json
    is_right: Callable[[Any], bool]


Generator = Callable[[Random], Case]


def field(answer: Any, key: str) -> Any:
    return answer.get(key) if isinstance(answer, dict) else answer


def has_verdict(verdict: str) -> Callable[[Any], bool]:
    return lambda answer: field(answer, "verdict") == verdict


def is_near(text: Any, expected: Any, digits: int) -> bool:
    with mpmath.workdps(digits + 10):
        try:
            return bool(abs(mpmath.mpf(text) - expected) <= abs(expected) * mpmath.mpf(10) ** -digits)
        except (TypeError, ValueError):
            return False


def parse(terms: int) -> Generator:
    def generate(random: Random) -> Case:
        parts = [(random.randint(1, 99), random.randint(1, 99), random.randint(2, 9)) for _ in range(terms)]
        value = sum(gain / (2 + shift) ** (power / 10) for gain, shift, power in parts)
        text = " + ".join(f"{gain}/(n + {shift})**0.{power}" for gain, shift, power in parts)
        return Case(
            {"op": "parse", "expr": text},
            lambda answer: math.isclose(sympy.sympify(field(answer, "canonical")).subs("n", 2), value),
        )

    return generate


def limit_case(text: str, value: float) -> Case:
    return Case({"op": "limit", "expr": text}, lambda answer: is_near(field(answer, "value"), value, 9))


def limit(random: Random) -> Case:
    p, q = random.sample(range(2, 8), 2)
    families = [
        (f"(1 + {p}/n)^({q}*n)", math.exp(p * q)),
        (f"n*(sqrt(n^2 + {p}) - n)", p / 2),
        (f"n*(exp({p}) - (1 + {p}/n)^n)", math.exp(p) * p**2 / 2),
        (f"({p}^n + {q}^n)^(1/n)", max(p, q)),
        (f"n^3*(sin({p}/n) - {p}/n)", -(p**3) / 6),
        (f"exp(n)*(exp(1/n - {p}*exp(-n)) - exp(1/n))", -p),
        (f"log(log(n^{p} + n)) - log(log(n))", math.log(p)),
        (f"({p}*n^3 - n + 1)/({q}*n^3 + n^2*log(n))", p / q),
        (f"n*({q}^(1/n) - 1)", math.log(q)),
        (f"{p}*factorial(n)^(1/n)/n", p / math.e),
        (f"n^2*(log(n + {p}) - log(n) - {p}/n)", -(p**2) / 2),
        (f"(n^3 + {p}*n^2)^(1/3) - sqrt(n^2 - {q}*n)", p / 3 + q / 2),
        (f"n^2*(cos({p}/n) - exp({q}/n^2))", -(p**2) / 2 - q),
        (f"log({p}*exp(n) + n^{q}) - n", math.log(p)),
    ]
    return limit_case(*random.choice(families))


def limit_of_sum(terms: int) -> Generator:
    def generate(random: Random) -> Case:
        shifts = random.sample(range(1, 10 * terms), terms)
        return limit_case(" + ".join(f"sqrt(n^2 + {shift}*n)" for shift in shifts) + f" - {terms}*n", sum(shifts) / 2)

    return generate


def limit_of_high_power(random: Random) -> Case:
    shift = random.randint(1, 9)
    return limit_case(f"((n + {shift})^2000 - n^2000)/n^1999", 2000 * shift)


def limit_of_partial_sums(random: Random) -> Case:
    p, q = random.sample(range(2, 8), 2)
    families = [
        (f"Sum(k^{p}, (k, 1, n))/n^{p + 1}", 1 / (p + 1)),
        (f"Sum({p}/(k + {q}), (k, 1, n))/log(n)", p),
        (f"Sum(1/sqrt(k + {q}), (k, 1, n))/sqrt({p}*n)", 2 / math.sqrt(p)),
        (f"Sum({p}^k/k, (k, 1, n))*n/{p}^n", p / (p - 1)),
        (f"Sum(k^{q}*{p}^k, (k, 1, n))/(n^{q}*{p}^n)", p / (p - 1)),
        (f"Sum(1/k, (k, n, {p}*n))", math.log(p)),
        (f"Sum(k^{p}, (k, 1, n))^2/Sum(k^{2 * p + 1}, (k, 1, n))", 2 / (p + 1)),
        (f"Product(1 + {p}/k, (k, 1, n))/n^{p}", 1 / math.factorial(p)),
    ]
    return limit_case(*random.choice(families))


def limit_of_recurrence(random: Random) -> Case:
    p, q = random.sample(range(2, 8), 2)
    families = [
        (f"u(n) where u(n + 1) = u(n)/{p} + {q}, u(1) = 1", p * q / (p - 1)),
        (f"u(n)/{p}^n where u(n + 1) = {p}*u(n) + {q}, u(1) = 1", (1 + q / (p - 1)) / p),
        (f"u(n)/n where u(n + 1) = u(n)/{p} + {q}*n, u(1) = 0", p * q / (p - 1)),
        (f"u(n)/n^2 where u(n + 1) = u(n) + {p}*n + {q}, u(1) = 0", p / 2),
        (f"n*u(n) where u(n + 1) = n*u(n)/(n + 1), u(1) = {p}", p),
        (f"u(n) where u(n + 2) = (u(n + 1) + {p - 1}*u(n))/{p}, u(1) = 0, u(2) = {q}", p * q / (2 * p - 1)),
    ]
    return limit_case(*random.choice(families))


def series_case(text: str, converges: bool) -> Case:
    return Case({"op": "series", "expr": text}, has_verdict("converges" if converges else "diverges"))


def series(random: Random) -> Case:
    """A factor of known growth times a power of n and of log n, on or beside the boundary of Bertrand's rule."""
    p = random.randint(2, 9)
    factor, growth = random.choice(
        [
            (f"sqrt(n + {p}) - sqrt(n)", Fraction(-1, 2)),
            (f"log(1 + {p}/n)", Fraction(-1)),
            (f"exp({p}/n) - 1", Fraction(-1)),
            (f"log(exp(n) + {p}*n)", Fraction(1)),
            (f"(n^2 + {p}*n + 1)/(2*n^3 + 5)", Fraction(-1)),
            (f"1 - cos(1/(n + {p}))", Fraction(-2)),
            (f"(1 + {p}/n)^n", Fraction(0)),
            (f"n + {p}", Fraction(1)),
        ]
    )
    power = random.choice([Fraction(1), Fraction(2), Fraction(1, 2), Fraction(-1)])
    exponent = 1 + random.choice([-1, 0, 0, 1]) * random.choice([Fraction(1, 1000), Fraction(1, 2)])
    log_exponent = random.choice([0, 1, 2])
    text = f"({factor})^({power})*n^({-exponent - power * growth})/log(n)^{log_exponent}"
    return series_case(text, (exponent, log_exponent) > (1, 1))


def series_of_sum(terms: int) -> Generator:
    def generate(random: Random) -> Case:
        powers = random.sample(range(1001, 9000), terms)
        return series_case(" + ".join(f"1/(n + {k})^({power}/1000)" for k, power in enumerate(powers)), True)

    return generate


def series_of_tiny_exponent(random: Random) -> Case:
    sign = random.choice("+-")
    return series_case(f"1/(n + {random.randint(1, 9)})^(1 {sign} 1/10^9)", sign == "+")


def check(terms: int) -> Generator:
    def generate(random: Random) -> Case:
        b = Fraction(random.randint(60, 104), 100)
        c = Fraction(random.randint(1, 30), 100)
        a = " + ".join(f"{random.randint(1, 9)}/(n + {random.randint(1, 99)})^({b + k})" for k in range(terms))
        verdict = "holds" if b <= 1 and b - c > Fraction(1, 2) else "fails"
        return Case(
            {"op": "check", "sequences": {"a": a, "delta": f"1/(n + 1)^({c})"}, "assumptions": ["D2"]},
            lambda answer: (answer["assumptions"]["D2"]["verdict"] if isinstance(answer, dict) else answer) == verdict,
        )

    return generate


def region_case(request: Json, inside: dict[str, str], change: dict[str, str]) -> Case:
    """The region must hold one point, and not the point with this change."""

    def holds_at(cells: list[list[str]], point: dict[str, str]) -> bool:
        values = {name: sympy.Rational(value) for name, value in point.items()}
        return any(all(sympy.sympify(part.replace(" = ", " == "), values) for part in cell) for cell in cells)

    return Case(
        {"op": "region", "assumptions": ["D2"], **request},
        lambda reply: holds_at(reply["holds"], inside) and not holds_at(reply["holds"], inside | change),
    )


def region(random: Random) -> Case:
    sequences = {"a": f"{random.randint(1, 9)}/(n + {random.randint(1, 99)})^b", "delta": "n^-c"}
    return region_case({"sequences": sequences}, {"b": "1", "c": "0.49"}, {"c": "0.5"})


def region_in_eight_parameters(random: Random) -> Case:
    shift = random.randint(3, 99)
    sequences = {
        "a": f"A/((n + {shift})^b*log(n)^p*log(log(n))^r)",
        "delta": "D/(n^c*log(n)^q*log(log(n))^s)",
    }
    inside = {"A": "1", "D": "1", "b": "1", "p": "1", "r": "1", "c": "0.5", "q": "0.5", "s": "0.4"}
    return region_case({"sequences": sequences}, inside, {"s": "0.5"})


def prove(output: str) -> Generator:
    def generate(random: Random) -> Case:
        sequences = {"a": f"0.2/(n + {random.randint(1, 99)})^0.{random.randint(7, 9)}", "delta": "0.1/n^0.101"}
        return Case(
            {"op": "prove", "sequences": sequences, "format": output},
            lambda answer: answer == SUCCESS or field(answer, "verdict") == "holds",
        )

    return generate


def certified_sum(digits: int) -> Generator:
    def generate(random: Random) -> Case:
        p, q = random.sample(range(2, 9), 2)
        families: list[tuple[str, Callable[[], Any]]] = [
            (f"1/(n^2 + {p * p})", lambda: (mpmath.pi * p * mpmath.coth(mpmath.pi * p) - 1) / (2 * p * p)),
            (f"1/(n + {p})^{q}", lambda: mpmath.zeta(q, p + 1)),
            (f"1/((n + {p})*(n + 1/{q}))", lambda: (harmonic(p, 1) - harmonic(1, q)) * q / (p * q - 1)),
            (f"1/(n + {p})^({2 * q - 1}/2)", lambda: mpmath.zeta(q - 0.5, p + 1)),
            (f"log(n)/n^{q}", lambda: -mpmath.zeta(q, derivative=1)),
            (f"n/(n^2 + {p})^2", lambda: -mpmath.psi(1, 1 + 1j * mpmath.sqrt(p)).imag / (2 * mpmath.sqrt(p))),
        ]
        text, closed_form = random.choice(families)
        with mpmath.workdps(digits + 10):
            value = closed_form()
        return Case(
            {"op": "sum", "expr": text, "from": 1, "digits": digits},
            lambda answer: is_near(field(answer, "lower"), value, digits - 2),
        )

    return generate


def harmonic(numerator: int, denominator: int) -> Any:
    return mpmath.harmonic(mpmath.mpf(numerator) / denominator)


def bound(eps: str) -> Generator:
    def generate(random: Random) -> Case:
        variance = random.randint(1, 99)
        # The tail of Σ 1/n² from N lies between 1/N + 1/(2N²) and 1/(N − 1/2), and this threshold is an integer.
        first = int(variance / (Fraction(eps) ** 2 * Fraction("0.05"))) + 1
        return Case(
            {"op": "bound", "sequences": {"a": "1/n"}, "variance": str(variance), "eps": eps, "prob": "0.05"},
            lambda reply: int(reply["first"]["index"]) == first,
        )

    return generate


def simulate(steps: int) -> Generator:
    def generate(random: Random) -> Case:
        b = random.randint(55, 70) / 100
        return Case(
            {"op": "simulate", "sequences": {"a": f"n^-{b}"}, "steps": steps},
            lambda reply: abs(reply["rate"]["value"] - b) < 0.1,
        )

    return generate
