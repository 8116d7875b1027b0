"""A schedule as its user holds it: its text for the reader, checked against the real thing."""

import functools
import inspect
import itertools
import math
import types
import warnings
from collections.abc import Callable
from typing import Any

from ._core import _parameters, _sample_terms, canonical
from ._errors import InputError
from ._sources import SourceWriter

_LAST_STEP = 10**7
_LAST_YIELD = 3000


def _restartable(generator: "types.GeneratorType[Any, Any, Any]") -> Callable[[], Any]:
    """A function that makes the generator anew, so that the user's own is not used up."""
    frame, code = generator.gi_frame, generator.gi_code
    if frame is None or inspect.getgeneratorstate(generator) != inspect.GEN_CREATED:
        raise InputError("the generator has already been started; give a new one, or the function that makes it")
    if code.co_name == "<genexpr>":
        raise InputError("a generator expression is not read; give a function of the step")
    values = dict(frame.f_locals)
    cells = tuple(types.CellType(values.pop(name)) for name in code.co_freevars)
    return functools.partial(types.FunctionType(code, frame.f_globals, closure=cells), **values)


def _as_function(schedule: Any) -> Any:
    if hasattr(schedule, "get_last_lr"):  # PyTorch's LambdaLR, which multiplies the rate that it started with.
        if (
            type(schedule).__name__ != "LambdaLR"
            or len({*zip(schedule.base_lrs, schedule.lr_lambdas, strict=True)}) > 1
        ):
            raise InputError(
                "only a LambdaLR with one schedule for all its groups is read; give a function of the step"
            )
        base_lr, factor = schedule.base_lrs[0], schedule.lr_lambdas[0]
        return lambda step: base_lr * factor(step)
    if isinstance(schedule, types.GeneratorType):
        return _restartable(schedule)
    if isinstance(schedule, types.FunctionType) and not inspect.signature(schedule).parameters:
        made = schedule()  # As in Qiskit, where a function without arguments returns the generator.
        return _restartable(made) if isinstance(made, types.GeneratorType) else schedule
    return schedule


def _term(schedule: Callable[..., Any], step: int, values: dict[str, float]) -> float | None:
    """NaN where it is undefined, and None where floating point gives out."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            term = schedule(step, **values)
        return math.nan if isinstance(term, complex) else float(term)
    except OverflowError:
        return None
    except (ArithmeticError, ValueError, IndexError, AssertionError):
        return math.nan


def _compare(schedule: Callable[..., Any], text: str) -> None:
    free = _parameters(text, "")
    arguments = inspect.signature(schedule).parameters
    if unknown := [name for name in free if name not in arguments]:
        raise InputError(f"the schedule uses {unknown[0]}, which is not a number, a list, a string or a function")
    # An argument without a value stays a parameter, and is tried at one value.
    values = {name: 0.75 + place / 16 for place, name in enumerate(free)}
    generates = "yield " in text
    read = _sample_terms(text, _LAST_YIELD if generates else _LAST_STEP, values)
    if generates:
        yielded: list[float] = []
        try:
            yielded.extend(map(float, itertools.islice(schedule(**values), _LAST_YIELD + 1)))
        except ArithmeticError:
            yielded.append(math.nan)
        real = {step: yielded[step] if step < len(yielded) else None for step in read}
    else:
        required = [
            name for name, part in arguments.items() if part.default is part.empty and part.kind is not part.VAR_KEYWORD
        ]
        unused = {name: 1.0 for name in required[1:] if name not in values}
        real = {step: _term(schedule, step, unused | values) for step in read}

    # Single precision loses the small difference of large numbers, as at the end of a cosine.
    largest = 0.0
    for (step, term), actual in zip(read.items(), real.values(), strict=True):
        if actual is None or (not math.isfinite(term) and not math.isfinite(actual)):
            continue
        largest = max(largest, abs(actual)) if math.isfinite(actual) else largest
        # Its errors also grow with the step, as in a power of a rounded base.
        if not math.isclose(term, actual, rel_tol=1e-5 + min(step * 1.2e-7, 1e-2), abs_tol=3e-7 * largest):
            raise InputError(
                f"the schedule was read as {canonical(text)}, which is {term:.9g} at step {step}, but the real one "
                f"gives {actual:.9g}; give its formula as a string"
            )


def checked_source(schedule: Any) -> str:
    function = _as_function(schedule)
    writer = SourceWriter()
    text = "\n".join(writer.lines_of(function, "the_schedule"))
    try:
        _compare(function, text)
    except InputError as error:
        if writer.unread:
            raise writer.unread from error
        raise
    return text
