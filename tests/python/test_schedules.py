import bisect
import functools
import inspect
import itertools
import math
from dataclasses import dataclass

import numpy as np
import pytest
import sympy

import stepcheck
from stepcheck import InputError, UnmetAssumption, Verdict

FLOOR = 1e-4


def inverse_sqrt(step, base=0.1, warmup=100):
    """Linear warm-up, then the inverse square root."""
    if step < warmup:
        return base * (step + 1) / warmup
    scale = math.sqrt(warmup / (step + 1))
    return base * scale


def staged(epoch):
    if epoch < 30:
        rate = 0.1
    elif epoch < 60:
        rate = 0.01
    else:
        rate = 0.6 / epoch
    return rate


def milestones(step, marks=(30, 80), gamma=0.1):
    return gamma ** bisect.bisect_right(marks, step) / (step + 1)


def looped(step):
    rate = 1.0
    for mark in [10, 20]:
        if step >= mark:
            rate *= 0.5
    return rate


def power(step, gain, exponent):
    return gain / (step + 1) ** exponent


def closure(exponent):
    return lambda step: np.power(step + 1.0, -exponent)


@dataclass
class Decay:
    rate: float

    def at(self, step):
        return 1 / (1 + self.rate * step)

    def __call__(self, step):
        return self.at(step) ** 2


def powers(gain=0.2, exponent=0.602):
    n = 1
    while True:
        yield gain / n**exponent
        n += 1


def counted():
    for k in itertools.count(1):
        yield 1 / math.sqrt(k)


def harmonic_by_update():
    step = 1.0
    while True:
        yield step
        step = step / (1 + step)


@pytest.mark.parametrize(
    ("schedule", "a3", "b4"),
    [
        (inverse_sqrt, True, False),
        (staged, True, True),
        (milestones, True, True),
        (looped, False, False),
        (lambda step: max(FLOOR, 1 / (step + 1)), False, False),
        (functools.partial(power, gain=2, exponent=0.75), True, True),
        (functools.partial(power, gain=2, exponent=1.25), False, False),
        (closure(0.5), True, False),
        (closure(0.51), True, True),
        (Decay(0.1).at, True, True),
        (Decay(0.1), False, False),
        (powers, True, True),
        (powers(exponent=0.4), True, False),
        (counted, True, False),
        (harmonic_by_update(), True, True),
    ],
)
def test_a_callable_is_read_with_the_values_that_it_holds(schedule, a3, b4):
    result = stepcheck.check(a=schedule, assumptions=["A3", "B4"])
    expected = [Verdict.HOLDS if holds else Verdict.FAILS for holds in (a3, b4)]
    assert [result["A3"].verdict, result["B4"].verdict] == expected


def test_an_argument_without_a_value_is_a_parameter():
    result = stepcheck.region(a=functools.partial(power, gain=1), assumptions="B4")
    assert str(result.holds) == "1/2 < exponent <= 1"


def test_a_generator_is_not_used_up():
    generator = powers()
    stepcheck.check(a=generator)
    assert next(generator) == 0.2
    with pytest.raises(InputError, match="already been started"):
        stepcheck.check(a=generator)


def test_code_starts_at_step_0():
    def reciprocal(step):
        return 1 / step

    assert "n = 0" in str(stepcheck.check(a=reciprocal))
    with pytest.raises(UnmetAssumption, match="n = 0"):
        stepcheck.require("B4", a=reciprocal)
    stepcheck.require("B4", a=reciprocal, from_=1)


def test_a_reading_that_differs_from_the_callable_is_refused():
    @functools.wraps(power)
    def clipped(*arguments, **named):
        return max(power(*arguments, **named), 0.01)

    with pytest.raises(InputError, match=r"but the real one|clipped|arguments"):
        stepcheck.check(a=functools.partial(clipped, gain=1, exponent=1))

    def lost_in_rounding(step):
        return (1e20 + 1 / (step + 1)) - 1e20

    with pytest.raises(InputError, match="but the real one gives 0"):
        stepcheck.check(a=lost_in_rounding)


@pytest.mark.parametrize("schedule", [eval("lambda k: 1 / (k + 1)"), math.sqrt])
def test_a_callable_without_source_says_so(schedule):
    with pytest.raises(InputError, match="no source to read"):
        stepcheck.check(a=schedule)


def test_a_schedule_with_state_is_refused():
    class Counter:
        calls = 0

        def __call__(self, step):
            self.calls += 1
            return 1 / self.calls

    with pytest.raises(InputError, match="no function of the step alone"):
        stepcheck.check(a=Counter())


def test_a_finite_run_has_its_sums():
    run = stepcheck.check(a=inverse_sqrt, to=999).run
    terms = [inverse_sqrt(step) for step in range(1000)]
    assert float(run.sums["a"].value) == pytest.approx(sum(terms))
    assert float(run.sums["a^2"].value) == pytest.approx(sum(term**2 for term in terms))
    assert float(run.largest_step.value) == pytest.approx(0.1)


def test_sympy_sums_products_and_signs_are_read():
    n, k = sympy.symbols("n k")
    assert stepcheck.limit(sympy.Sum(1 / k, (k, n, 2 * n))).exact == "log(2)"
    assert stepcheck.limit(sympy.Product(1 - 1 / k**2, (k, 2, n))).exact == "1/2"
    assert stepcheck.check(a=sympy.Symbol("A", positive=True) / n, assumptions="B4").verdict is Verdict.HOLDS
    assert stepcheck.check(a=sympy.Symbol("A") / n, assumptions="B4").verdict is Verdict.DEPENDS


def operands(step):
    return (step > 5 and 1 / step) or 1


def own_e(step, e=0.5):
    exp = 2
    return math.e ** (-e * step) * math.exp(exp)


def chained(step):
    a = b = 2
    return a / (step + b)


def from_the_end(step):
    return [1, 0.5, 0.1][step % 3 - 1] + sum(step >= mark for mark in {10, 20, 2 * 10})


@pytest.mark.parametrize("schedule", [operands, own_e, chained, from_the_end])
def test_the_text_of_a_function_has_its_values(schedule):
    for step in range(25):
        term = stepcheck.sum(inspect.getsource(schedule), from_=step, to=step).enclosure.value
        assert float(term) == pytest.approx(schedule(step))
