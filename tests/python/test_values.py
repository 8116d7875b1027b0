import copy
import pickle
from concurrent.futures import ProcessPoolExecutor

import pytest

import stepcheck
from stepcheck import UnmetAssumption, Verdict

THEORY = 'format = 1\n[[assumption]]\nname = "H"\nconditions = ["sum(a^3) < inf"]\n'

MAKERS = {
    "check": lambda p: stepcheck.check(a=f"n^-{p}", delta="n^-c"),
    "clause": lambda p: stepcheck.check(a=f"n^-{p}", assumptions="B4")["B4"],
    "region": lambda p: stepcheck.region(a=f"n^-(b + {p})", assumptions="B4").holds,
    "run": lambda p: stepcheck.check(a=f"n^-{p}", to=100),
    "series": lambda p: stepcheck.series(f"n^-{p}"),
    "step": lambda p: stepcheck.series(f"n^-{p}").steps()[0],
    "limit": lambda p: stepcheck.limit(f"(1 + {p}/n)^n"),
    "sum": lambda p: stepcheck.sum(f"n^-(1 + {p})"),
    "bound": lambda p: stepcheck.bound(a=f"n^-{p}", variance=1, eps=0.1, prob=0.05),
    "theorems": lambda p: stepcheck.theorems(a=f"n^-{p}"),
    "simulation": lambda p: stepcheck.simulate(a=f"1/(n + 1)^{p}", field="-x", steps=200, runs=20),
}


@pytest.mark.parametrize("kind", MAKERS)
def test_results_are_values(kind):
    make = MAKERS[kind]
    result = make(1)
    assert result == make(1)
    assert hash(result) == hash(make(1))
    assert result != make(2)
    for twin in (pickle.loads(pickle.dumps(result)), copy.copy(result), copy.deepcopy(result)):
        assert twin == result
        assert kind == "step" or str(twin) == str(result)


def test_a_result_keeps_the_theory_that_it_was_made_with(tmp_path):
    path = tmp_path / "course.toml"
    path.write_text(THEORY)
    stored = pickle.dumps(stepcheck.check(a="n^-0.4", assumptions="H", theory=path))
    path.unlink()
    assert "(H) holds" in str(pickle.loads(stored))


def ask(name, *arguments, **options):
    return getattr(stepcheck, name)(*arguments, **options)


def test_results_and_refusals_cross_a_process_pool():
    with ProcessPoolExecutor(1) as pool:
        assert pool.submit(ask, "series", "1/n^2").result() == stepcheck.series("1/n^2")
        with pytest.raises(UnmetAssumption) as caught:
            pool.submit(ask, "require", "B4", a="n^-0.4").result()
    assert caught.value.result["B4"].verdict is Verdict.FAILS
