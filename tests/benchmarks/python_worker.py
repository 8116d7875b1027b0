"""Times stepcheck's Python module, SymPy or PARI in-process. The argument says which; workers.py has the protocol."""

import ctypes
import ctypes.util
import json
import sys
from collections.abc import Callable
from typing import Any

from timing import best_of

Json = dict[str, Any]
# The call to time, and the function that turns its result into the answer.
Job = tuple[Callable[[], Any], Callable[[Any], Any]]


def stepcheck_jobs() -> Callable[[Json], Job]:
    import stepcheck

    def job(request: Json) -> Job:
        function = getattr(stepcheck, request.pop("op").replace("parse", "canonical"))
        positional = [request.pop("expr")] if "expr" in request else []
        output = request.pop("format", None)
        keywords = request.pop("sequences", {}) | {key.replace("from", "from_"): request[key] for key in request}

        def call() -> Any:
            result = function(*positional, **keywords)
            if output:
                result.render(output)
            return result

        return call, lambda result: result if isinstance(result, str) else json.loads(result.render("json"))

    return job


def sympy_jobs() -> Callable[[Json], Job]:
    import sympy
    from sympy.core.cache import clear_cache

    n = sympy.Symbol("n", positive=True, integer=True)

    def read(text: str) -> Any:
        # Otherwise a repeat would only look up the last answer.
        clear_cache()
        return sympy.sympify(text, {"n": n}, rational=True)

    def limit_of(text: str) -> Any:
        subject, _, definition = text.partition(" where ")
        if not definition:
            term = read(subject)
            return sympy.limit_seq(term, n) if term.has(sympy.Sum, sympy.Product) else sympy.limit(term, n, sympy.oo)
        (later, step), *starts = (map(read, equation.split(" = ")) for equation in definition.split(", "))
        term = sympy.Function("u")(n)
        return sympy.limit_seq(read(subject).subs(term, sympy.rsolve(later - step, term, dict(starts))), n)

    def converges(term: Any) -> bool:
        return bool(sympy.Sum(term, (n, 3, sympy.oo)).is_convergent())

    def satisfies_d2(a: Any, delta: Any) -> bool:
        vanish = all(sympy.limit(sequence, n, sympy.oo) == 0 for sequence in (a, delta))
        return vanish and not converges(a) and converges((a / delta) ** 2)

    def job(request: Json) -> Job:
        text, sequences = request.get("expr", ""), request.get("sequences", {})
        jobs: dict[str, Job] = {
            "parse": (lambda: read(text), str),
            "limit": (lambda: limit_of(text), lambda limit: str(limit and limit.evalf())),
            "series": (lambda: converges(read(text)), lambda yes: "converges" if yes else "diverges"),
            "check": (
                lambda: satisfies_d2(read(sequences["a"]), read(sequences["delta"])),
                lambda yes: "holds" if yes else "fails",
            ),
        }
        return jobs[request["op"]]

    return job


def pari_jobs() -> Callable[[Json], Job]:
    pari = ctypes.CDLL(ctypes.util.find_library("pari"))
    pari.pari_init(ctypes.c_size_t(1 << 29), ctypes.c_ulong(500_000))
    pari.gp_read_str.restype = ctypes.c_void_p
    pari.GENtostr.argtypes = [ctypes.c_void_p]
    pari.GENtostr.restype = ctypes.c_char_p

    def job(request: Json) -> Job:
        pari.gp_read_str(f"default(realprecision, {request['digits']})".encode())
        command = f"sumnum(n = {request['from']}, {request['expr']})".encode()
        return lambda: pari.gp_read_str(command), lambda value: pari.GENtostr(value).decode().replace(" ", "")

    return job


def main() -> None:
    job_for = {"stepcheck": stepcheck_jobs, "sympy": sympy_jobs, "pari": pari_jobs}[sys.argv[1]]()
    print("ready", flush=True)
    for line in sys.stdin:
        call, describe = job_for(json.loads(line))
        timing = best_of(call)
        print(json.dumps({"seconds": timing.seconds, "answer": describe(timing.answer)}), flush=True)


if __name__ == "__main__":
    main()
