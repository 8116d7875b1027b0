import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from typing import Any, Literal, NoReturn, SupportsFloat, TypeAlias, TypedDict

import numpy as np
from numpy.typing import NDArray
from typing_extensions import Unpack

from ._verdicts import Convergence, LimitKind, Verdict

# SupportsFloat covers int, float, Fraction, Decimal, NumPy scalars and SymPy expressions.
_Formula: TypeAlias = str | SupportsFloat | Callable[..., Any] | Iterator[Any]
_Values: TypeAlias = Mapping[Any, _Formula]
_Strings: TypeAlias = str | Iterable[str]
_TheorySource: TypeAlias = Theory | str | os.PathLike[str]

__version__: str

def _sample_terms(text: str, last: int, set: _Values, /) -> dict[int, float]: ...
def _parameters(text: str, index: str, /) -> list[str]: ...

class Comparison:
    coefficients: dict[str, Fraction]
    constant: Fraction
    relation: Literal[">", ">=", "="]
    text: str

class Step:
    clause: str
    rule: str
    lemma: str
    predicate: str
    subject: str
    place: str
    value: str
    order: str
    witness: str
    modulus: int
    residue: int
    exponents: list[str]
    cell: list[Comparison]
    premises: list[Step]

class Repair:
    sequences: dict[str, str]
    holds: Region
    example: dict[str, str]

class Rate:
    formula: str
    value: str | None
    needs_gain: bool
    best: Fraction | None
    best_is_attained: bool
    best_point: dict[str, Fraction]

class EarlyTerms:
    defined_from: int
    is_proved_defined: bool
    first_negative: int | None
    first_zero: int | None

class Report:
    def render(
        self,
        format: Literal["text", "json", "markdown", "latex", "html", "svg", "csv"] = "text",
        *,
        detail: Literal["brief", "normal", "full"] = "normal",
        fragment: bool = False,
        width: int = 80,
    ) -> str: ...
    def steps(self) -> list[Step]: ...
    def _repr_html_(self) -> str: ...
    def __bool__(self) -> NoReturn: ...

class Region:
    parameters: list[str]
    cells: list[list[str]]
    comparisons: list[list[Comparison]]
    def is_empty(self) -> bool: ...
    def example(self) -> dict[str, str] | None: ...
    def contains(self, /, **point: _Formula) -> bool: ...
    def __contains__(self, point: _Values, /) -> bool: ...
    def __bool__(self) -> bool: ...

class Theory:
    def __init__(self) -> None: ...
    def add_file(self, path: str | os.PathLike[str]) -> None: ...
    def add_text(self, toml: str, name: str = "theory") -> None: ...
    assumption_names: list[str]
    theorem_ids: list[str]

class Outcome:
    verdict: Verdict
    message: str
    holds: Region
    fails: Region
    unknown: Region
    undefined: Region
    def contains(self, /, **point: _Formula) -> bool: ...
    def __bool__(self) -> NoReturn: ...

class ClauseResult(Outcome):
    condition: str

class AssumptionResult(Outcome):
    name: str
    clauses: list[ClauseResult]

class Run:
    largest_step: Enclosure | None
    largest_at: int
    sums: dict[str, Enclosure]

class CheckResult(Report, Outcome):
    example: dict[str, str]
    run: Run | None
    parameters: list[str]
    assumptions: list[AssumptionResult]
    def repairs(self) -> list[Repair]: ...
    def rate(self) -> Rate | None: ...
    def early_terms(self) -> dict[str, EarlyTerms]: ...
    def __getitem__(self, name: str, /) -> AssumptionResult: ...
    def __iter__(self) -> Iterator[AssumptionResult]: ...

class TheoremResult:
    id: str
    title: str
    missing: list[str]
    outcome: Outcome | None

class TheoremsResult(Report):
    theorems: list[TheoremResult]

class SeriesResult(Report):
    verdict: Convergence
    message: str
    converges: Region
    diverges: Region
    unknown: Region
    undefined: Region

class Limit:
    verdict: LimitKind
    exact: str | None
    value: str | None

class LimitCase(Limit):
    region: Region

class LimitResult(Report, Limit):
    verdict: LimitKind
    message: str
    cases: list[LimitCase]
    def growth(self) -> str: ...

class Enclosure:
    lower: str
    upper: str
    value: str | None
    digits: int

class SumResult(Report):
    verdict: Convergence
    message: str
    enclosure: Enclosure | None
    closed_form: str | None

class BoundResult(Report):
    verdict: Convergence
    message: str
    first_index: str | None
    tail: Enclosure | None
    probability: Enclosure | None

class Fit:
    value: float
    lower: float
    upper: float

class FittedRate(Fit):
    of_median: bool
    settled: bool

class SimulationResult(Report):
    n: NDArray[np.int64]
    mean: NDArray[np.float64]
    q05: NDArray[np.float64]
    q25: NDArray[np.float64]
    median: NDArray[np.float64]
    q75: NDArray[np.float64]
    q95: NDArray[np.float64]
    blown_up: NDArray[np.int64]
    final_points: NDArray[np.float64]
    rate: FittedRate | None
    predicted_rate: float | None
    theorem: str
    verdict: Verdict
    interrupted: bool

class OracleResult(Report):
    delta: NDArray[np.float64]
    bias: NDArray[np.float64]
    resolution: NDArray[np.float64]
    variance: NDArray[np.float64]
    bias_slope: Fit | None
    variance_slope: Fit | None
    interrupted: bool

class SweepResult(Report):
    parameters: list[str]
    x: NDArray[np.float64]
    y: NDArray[np.float64]
    rate: NDArray[np.float64]
    lower: NDArray[np.float64]
    upper: NDArray[np.float64]
    predicted: NDArray[np.float64]
    blown_up: NDArray[np.int64]
    holds: NDArray[np.bool_]
    finished: NDArray[np.bool_]
    interrupted: bool

def canonical(formula: _Formula, *, index: str = "") -> str: ...
def power_law(*, gain: _Formula = 1, offset: _Formula = 0, exponent: _Formula = 1) -> str: ...
def theorem(id: str, *, theory: _TheorySource | None = None) -> Report: ...

# Written from the table of commands.

class _Query(TypedDict, total=False):
    a: _Formula | None
    delta: _Formula | None
    sequences: _Values | None
    assumptions: _Strings | None
    theorem: str | None
    conditions: _Strings | None
    set: _Values | None
    where: _Strings | None
    from_: _Formula | None
    index: str | None
    theory: _TheorySource | None

class _Check(_Query, total=False):
    to: _Formula | None

class _Survey(TypedDict, total=False):
    a: _Formula | None
    delta: _Formula | None
    sequences: _Values | None
    set: _Values | None
    where: _Strings | None
    from_: _Formula | None
    index: str | None
    theory: _TheorySource | None

class _Series(TypedDict, total=False):
    set: _Values | None
    where: _Strings | None
    from_: _Formula | None
    index: str | None

class _Sum(TypedDict, total=False):
    from_: _Formula | None
    to: _Formula | None
    digits: int | None
    set: _Values | None
    index: str | None

class _Bound(TypedDict, total=False):
    a: _Formula | None
    delta: _Formula | None
    variance: _Formula | None
    eps: _Formula | None
    prob: _Formula | None
    from_: _Formula | None
    set: _Values | None
    index: str | None

class _Simulation(_Query, total=False):
    method: str | None
    problem: _Formula | Iterable[_Formula] | None
    field: _Formula | Iterable[_Formula] | None
    bias: _Formula | Iterable[_Formula] | None
    noise: _Formula | None
    dimension: int | None
    start: _Formula | Iterable[_Formula] | None
    solution: _Formula | Iterable[_Formula] | None
    steps: int | None
    runs: int | None
    seed: int | None
    threads: int | None
    ranges: Mapping[str, tuple[_Formula, _Formula] | tuple[_Formula, _Formula, int]] | None
    progress: Callable[[float], object] | None

def check(**options: Unpack[_Check]) -> CheckResult: ...
def region(**options: Unpack[_Query]) -> CheckResult: ...
def prove(**options: Unpack[_Query]) -> CheckResult: ...
def require(*names: _Strings, **options: Unpack[_Check]) -> None: ...
def theorems(**options: Unpack[_Survey]) -> TheoremsResult: ...
def series(formula: _Formula, **options: Unpack[_Series]) -> SeriesResult: ...
def limit(formula: _Formula, **options: Unpack[_Series]) -> LimitResult: ...
def sum(formula: _Formula, **options: Unpack[_Sum]) -> SumResult: ...
def bound(**options: Unpack[_Bound]) -> BoundResult: ...
def simulate(**options: Unpack[_Simulation]) -> SimulationResult: ...
def simulate_oracle(**options: Unpack[_Simulation]) -> OracleResult: ...
def simulate_sweep(**options: Unpack[_Simulation]) -> SweepResult: ...

# The end of that.
