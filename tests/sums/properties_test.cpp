#include "language/formulas/print.hpp"
#include "sums/support.hpp"

#include <random>

using namespace stepcheck::detail;
using namespace stepcheck::detail::testing;

namespace {

constexpr int trials = 60;

class RandomTerms {
public:
    explicit RandomTerms(unsigned seed) : random_(seed) {}

    [[nodiscard]] int below(int limit) { return static_cast<int>(random_() % limit); }

    /// Defined from n = 3 on, and at most a small power of n in size.
    [[nodiscard]] Formula factor() {
        const std::array sources{"(n+A)^0.1",
                                 "log(n+A)",
                                 "1/log(n+A)",
                                 "n*sin(1/(n+A))",
                                 "atan(n/A)",
                                 "harmonic(n)",
                                 "(-1)^n",
                                 "cos(n+A)",
                                 "min(1,A/n)",
                                 "if(n<=9*A,2,1)",
                                 "(1+A/n)^n",
                                 "n/(floor(n/3)+A)",
                                 "0.99^n",
                                 "exp(-sqrt(n)/A)",
                                 "(n^2+A)/(n^2+n)",
                                 "binomial(2*n,n)/4^n",
                                 "2+(-1)^floor(n/2)",
                                 "n*log(1+A/n)",
                                 "sqrt(n+A)-sqrt(n)",
                                 "tanh(n/A)"};
        const Formula source = parse_formula(sources[below(sources.size())]);
        return substitute(source, {{"A", 1 + below(40)}});
    }

    [[nodiscard]] Formula summable() {
        const Formula first = factor();
        const Formula second = factor();
        const int shift = below(20);
        return first * second * pow(Formula::index() + shift, Rational(-13 - below(20), 10));
    }

private:
    std::mt19937 random_;
};

Ball added_up(const Formula& term, int first, int last) {
    Ball total(200);
    for (int n = first; n <= last; ++n)
        total = total + evaluate(term, n, 200);
    return total;
}

} // namespace

TEST_CASE("enclosures are finite and nest as the precision rises") {
    RandomTerms terms(1);
    for (int trial = 0; trial < trials; ++trial) {
        const Formula term = terms.summable();
        CAPTURE(to_canonical(term));
        const Ball coarse = enclose({term, 3}, 24);
        const Ball fine = enclose({term, 3}, 110);
        check_agreement(coarse, fine, 24);
        CHECK(arb_contains(coarse.get(), fine.get()) != 0);
    }
}

TEST_CASE("head + tail = whole, and the head is what adding its terms gives") {
    RandomTerms terms(2);
    for (int trial = 0; trial < trials; ++trial) {
        const Formula term = terms.summable();
        const int cut = 500 + terms.below(1000);
        CAPTURE(to_canonical(term));
        CAPTURE(cut);
        const Ball head = added_up(term, 3, cut - 1);
        check_agreement(enclose({term, 3, cut - 1}, 60), head, 60);
        check_agreement(head + enclose({term, cut}, 60), enclose({term, 3}, 60), 45);
    }
}

TEST_CASE("differences telescope to their first term") {
    RandomTerms terms(3);
    for (int trial = 0; trial < trials; ++trial) {
        const Formula primitive = terms.factor() * pow(Formula::index(), Rational(-2 - terms.below(9), 10));
        const int first = 3 + terms.below(100);
        CAPTURE(to_canonical(primitive));
        const Formula term = primitive - substitute_index(primitive, Formula::index() + 1);
        check_agreement(enclose({term, first}, 80), evaluate(primitive, first, 200), 80);
    }
}
