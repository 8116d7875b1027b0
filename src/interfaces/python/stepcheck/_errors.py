"""The exceptions."""

from typing import TYPE_CHECKING

from ._verdicts import Verdict

if TYPE_CHECKING:
    from ._core import CheckResult


class InputError(ValueError):
    """Bad input. The message names the cause, and marks its place in a formula."""

    __module__ = "stepcheck"


class UnmetAssumption(ValueError):
    """What require() raises. The message names the clause and, where it can, a change that would mend it."""

    __module__ = "stepcheck"

    def __init__(self, message: str, verdict: Verdict = Verdict.FAILS, result: "CheckResult | None" = None) -> None:
        super().__init__(message)
        self.verdict = verdict
        self.result = result
