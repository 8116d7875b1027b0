"""Times every feature through every interface, beside SymPy, Giac, PARI and NumPy, and prints Markdown.

scripts/benchmark installs the peers, builds everything and runs this.
"""

import argparse
import json
import math
import os
import secrets
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path
from random import Random

import cases
import simulation
from timing import best_of
from workers import Batch, CommandLine, InProcess, Worker

INTERFACES = ["command line", "batch", "C++", "Python"]
OWN_TIMEOUT = 60
PEER_TIMEOUT = 3


@dataclass(frozen=True)
class Row:
    name: str
    generate: cases.Generator
    count: int
    peers: tuple[str, ...] = ()


ROWS = [
    Row("parse", cases.parse(1), 20, ("SymPy",)),
    Row("parse, 20 terms", cases.parse(20), 3, ("SymPy",)),
    Row("parse, 200 terms", cases.parse(200), 3, ("SymPy",)),
    Row("limit", cases.limit, 70, ("Giac", "SymPy")),
    Row("limit, 20 terms", cases.limit_of_sum(20), 2, ("Giac",)),
    Row("limit, 200 terms", cases.limit_of_sum(200), 2, ("Giac",)),
    Row("limit with (n+k)^2000", cases.limit_of_high_power, 2, ("Giac",)),
    Row("limit of partial sums", cases.limit_of_partial_sums, 24, ("SymPy",)),
    Row("limit of a recurrence", cases.limit_of_recurrence, 18, ("SymPy",)),
    Row("series", cases.series, 40, ("SymPy",)),
    Row("series, 20 terms", cases.series_of_sum(20), 3),
    Row("series, 200 terms", cases.series_of_sum(200), 3),
    Row("series, exponent 1 ± 1/10^9", cases.series_of_tiny_exponent, 2),
    Row("check", cases.check(1), 12, ("SymPy",)),
    Row("check, 20 terms", cases.check(20), 3),
    Row("check, 200 terms", cases.check(200), 3),
    Row("region", cases.region, 10),
    Row("region, 8 parameters", cases.region_in_eight_parameters, 2),
    *(Row(f"prove, {output}", cases.prove(output), 5) for output in ("json", "text", "markdown", "latex", "html")),
    Row("sum, 50 digits", cases.certified_sum(50), 30, ("PARI",)),
    Row("sum, 500 digits", cases.certified_sum(500), 6, ("PARI",)),
    Row("bound", cases.bound("0.1"), 5),
    Row("bound, N near 10^14", cases.bound("0.000002"), 3),
    Row("simulate, 1000 steps", cases.simulate(1000), 3),
    Row("simulate, 10,000 steps", cases.simulate(10_000), 3),
]

# For each interface and peer, the seconds that each case took. None stands for a wrong answer or none.
Times = dict[str, list[float | None]]
Summary = Callable[[list[float]], float]


@dataclass(frozen=True)
class Target:
    name: str
    ratio: float
    least: float

    def cells(self) -> list[str]:
        return [self.name, f"{self.ratio:.1f}", f"{self.least:g}", "met" if self.ratio >= self.least else "**missed**"]


def start_workers(build: Path, stack: ExitStack) -> dict[str, Worker]:
    in_python = [sys.executable, str(Path(__file__).with_name("python_worker.py"))]
    workers: dict[str, Worker] = {
        "command line": CommandLine(build / "stepcheck"),
        "batch": Batch(build / "stepcheck", OWN_TIMEOUT),
        "C++": InProcess([str(build / "tests/benchmarks/library_worker")], OWN_TIMEOUT),
        "Python": InProcess([*in_python, "stepcheck"], OWN_TIMEOUT),
        "SymPy": InProcess([*in_python, "sympy"], PEER_TIMEOUT),
        "Giac": InProcess([str(build / "tests/benchmarks/giac_worker")], PEER_TIMEOUT),
        "PARI": InProcess([*in_python, "pari"], PEER_TIMEOUT),
    }
    return {name: stack.enter_context(closing(worker)) for name, worker in workers.items()}


def time_row(row: Row, workers: dict[str, Worker], seed: int, scale: float) -> Times:
    random = Random(f"{seed} {row.name}")
    generated = [row.generate(random) for _ in range(math.ceil(scale * row.count))]
    times: Times = {}
    for name in [*INTERFACES, *row.peers]:
        times[name] = []
        for case in generated:
            timing = workers[name].time(case.request)
            times[name].append(timing.seconds if timing and case.is_right(timing.answer) else None)
            if times[name][-1] is None and name in INTERFACES:
                print(f"not answered rightly through {name}: {json.dumps(case.request)[:200]}", file=sys.stderr)
    return times


def duration(seconds: float) -> str:
    factor, unit = (1, "s") if seconds >= 1 else (1e3, "ms") if seconds >= 1e-3 else (1e6, "µs")
    return f"{float(f'{seconds * factor:.3g}'):g} {unit}"


def median_cell(times: list[float | None]) -> str:
    right = [seconds for seconds in times if seconds is not None]
    share = "" if len(right) == len(times) else f" ({len(right)} right)"
    return duration(statistics.median(right)) + share if right else "none right"


def speedup(times: Times, peer: str, summary: Summary = statistics.median) -> float:
    """Of the C++ API over a peer, on the cases that both get right."""
    both = [(theirs, ours) for theirs, ours in zip(times[peer], times["C++"], strict=True) if theirs and ours]
    return summary([theirs for theirs, _ in both]) / summary([ours for _, ours in both]) if both else math.nan


def feature_cells(row: Row, times: Times) -> list[str]:
    def against(peer: str) -> str:
        ratio = speedup(times, peer)
        return f"{peer} {median_cell(times[peer])}" + ("" if math.isnan(ratio) else f", {ratio:.1f}×")

    own = [median_cell(times[name]) for name in INTERFACES]
    return [row.name, str(len(times["C++"])), *own, "; ".join(map(against, row.peers))]


def process_time(command: list[str]) -> float:
    # The homework's answer depends on free parameters, for which the status is 3.
    timing = best_of(lambda: subprocess.run(command, capture_output=True, check=False), too_slow_to_repeat=math.inf)
    if timing.answer.returncode not in (0, 3):
        raise RuntimeError(timing.answer.stderr.decode())
    return timing.seconds


def homework_target(program: Path) -> Target:
    ours = process_time([str(program), "prove", "--a=n^-b", "--delta=n^-c", "--format=latex"])
    question = "from sympy import *; n = Symbol('n'); print(Sum(1/n**2, (n, 1, oo)).is_convergent())"
    theirs = process_time([sys.executable, "-c", question])
    return Target(
        f"The homework in LaTeX ({duration(ours)}) against Python and SymPy on one series", theirs / ours, 100
    )


def run_batch(program: Path, lines: list[str], repeats: int, jobs: int) -> list[str]:
    """The table's cells. GNU time measures the peak memory, since a child of Python would inherit Python's."""
    with tempfile.NamedTemporaryFile("w") as requests:
        requests.write("\n".join(lines * repeats))
        requests.flush()
        command = ["time", "--format=%M", str(program), "batch", f"--jobs={jobs}", requests.name]
        timing = best_of(lambda: subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=True))
    count = len(lines) * repeats
    memory = f"{int(timing.answer.stderr) / 1024:.1f} MiB"
    return [f"{count:,} {json.loads(lines[0])['op']}", str(jobs), duration(timing.seconds / count), memory]


def batch_cells(program: Path, seed: int, scale: float) -> list[list[str]]:
    random = Random(seed)
    series = [json.dumps(cases.series(random).request) for _ in range(100)]
    parses = [json.dumps(cases.parse(1)(random).request) for _ in range(100)]
    cores = os.cpu_count() or 1
    plans = [(series, 20, 1), (series, 200, 1), (series, 200, cores), (parses, 100, cores), (parses, 10_000, cores)]
    return [run_batch(program, lines, math.ceil(scale * repeats), jobs) for lines, repeats, jobs in plans]


def targets(program: Path, times: dict[str, Times], scale: float) -> list[Target]:
    steps = simulation.measure(program, math.ceil(scale * 50_000))
    return [
        Target("Limits against Giac, median", speedup(times["limit"], "Giac"), 5),
        Target("Limits against Giac, total", speedup(times["limit"], "Giac", sum), 5),
        Target("Series against SymPy, median", speedup(times["series"], "SymPy"), 1000),
        Target("Checks against SymPy, median", speedup(times["check"], "SymPy"), 1000),
        Target("Partial sums against `limit_seq`, median", speedup(times["limit of partial sums"], "SymPy"), 1000),
        Target("Recurrences against `rsolve`, median", speedup(times["limit of a recurrence"], "SymPy"), 1000),
        homework_target(program),
        Target("Sums to 50 digits against PARI, median", speedup(times["sum, 50 digits"], "PARI"), 2),
        Target(
            f"SPSA on one thread ({steps.one_thread:.1f} ns a step) against NumPy", steps.numpy / steps.one_thread, 4
        ),
        Target("SPSA on two threads against one", steps.one_thread / steps.two_threads, 1.8),
    ]


def print_table(header: list[str], rows: list[list[str]]) -> None:
    print()
    for cells in [header, ["---"] * len(header), *rows]:
        print(f"| {' | '.join(cells)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the build folder")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6), help="default: a new one")
    parser.add_argument("--scale", type=float, default=1, help="multiplies the numbers of cases and requests")
    parser.add_argument("--only", default="", help="time just the rows whose names start with this")
    arguments = parser.parse_args()
    rows = [row for row in ROWS if row.name.startswith(arguments.only)]
    if not rows or not arguments.scale > 0:
        parser.error("--only must start the name of a row, and --scale must be positive")
    with ExitStack() as stack:
        workers = start_workers(arguments.build, stack)
        times = {row.name: time_row(row, workers, arguments.seed, arguments.scale) for row in rows}
    print(f"Seed {arguments.seed}. Times are medians over the cases answered rightly, and a peer has {PEER_TIMEOUT} s.")
    print("A ratio is a peer's time over that of the C++ API, on the cases that both get right.")
    print_table(["Feature", "Cases", *INTERFACES, "Peers"], [feature_cells(row, times[row.name]) for row in rows])
    if not arguments.only:
        program = arguments.build / "stepcheck"
        batches = batch_cells(program, arguments.seed, arguments.scale)
        print_table(["Batch requests", "Jobs", "Time for each", "Peak memory"], batches)
        reached = targets(program, times, arguments.scale)
        print_table(["Target", "Ratio", "At least", "Outcome"], [target.cells() for target in reached])


if __name__ == "__main__":
    main()
