#include "engine/ranges/block_truth.hpp"
#include "language/formulas/evaluate.hpp"
#include "language/formulas/print.hpp"
#include "numerics/domain/early_terms.hpp"
#include "soundness/generator.hpp"
#include "stepcheck/error.hpp"

#include <doctest/doctest.h>

using namespace stepcheck::detail;
using namespace stepcheck::detail::testing;

namespace {

constexpr long precision = 512;

/// The shift moves poles and changes of sign to where they can be checked term by term.
Formula shifted_formula(Generator& generator) {
    return substitute_index(generator.formula(1 + generator.below(3)), Formula::index() - generator.below(12));
}

} // namespace

TEST_CASE("what is settled on a block of indexes holds at its members") {
    Generator generator(13);
    int settled = 0;
    for (int round = rounds(2000); round > 0; --round) {
        const Formula condition(generator.below(2) == 0 ? Op::less : Op::less_equal,
                                {shifted_formula(generator), generator.formula(generator.below(2))});
        const int first = generator.below(40);
        const int width = generator.below(2) == 0 ? 1 + generator.below(30) : 0;
        std::int64_t work = 0;
        const auto truth = truth_on(condition, width == 0 ? Range::from(first) : Range{{first}, {first + width}}, work);
        settled += truth ? 1 : 0;
        for (const int offset : {0, 1, 2, 5, 13, 30, 1000, 1'000'001}) {
            INFO(to_canonical(condition), " from ", first, " with width ", width, " at offset ", offset);
            if (truth && (width == 0 || offset <= width))
                CHECK(evaluate_condition(condition, first + offset, precision).value_or(*truth) == *truth);
        }
    }
    CHECK(settled * 3 > rounds(2000));
}

TEST_CASE("a term that is named as undefined has no value, and a start that is found is the least") {
    Generator generator(14);
    int named = 0;
    for (int round = rounds(500); round > 0; --round) {
        const Formula formula = shifted_formula(generator);
        INFO(to_canonical(formula));
        try {
            static_cast<void>(find_domain(formula, 1));
        } catch (const stepcheck::InputError& error) {
            const std::string message = error.what();
            const std::size_t begin = message.find("= ") + 2;
            const Rational index = *Rational::from_decimal(message.substr(begin, message.find(':') - begin));
            CHECK_FALSE(evaluate(formula, index, precision).is_finite());
            ++named;
        }
        try {
            const Domain domain = find_domain(formula, std::nullopt);
            CHECK_FALSE((domain.start > 1 && evaluate(formula, domain.start - 1, precision).is_finite()));
            if (domain.coverage.kind == Coverage::Kind::all)
                CHECK_NOTHROW(static_cast<void>(find_domain(formula, domain.start)));
        } catch (const stepcheck::InputError&) {
            CHECK_FALSE(evaluate(formula, *Rational(10).pow(40), precision).is_finite());
        }
    }
    CHECK(named * 10 > rounds(500));
}

TEST_CASE("terms that are proved to be defined have values") {
    Generator generator(15);
    int proved = 0;
    for (int round = rounds(500); round > 0; --round) {
        // At this depth no term is too large for a ball.
        const Formula formula = substitute_index(generator.formula(1), Formula::index() - generator.below(12));
        if (contains(formula, Op::if_else)) // Balls cannot settle a tie between irrational numbers.
            continue;
        try {
            const Domain domain = find_domain(formula, std::nullopt);
            for (int offset = 0; offset < 15 && domain.coverage.kind == Coverage::Kind::all; ++offset, ++proved) {
                INFO(to_canonical(formula), " at ", (domain.start + offset).to_string());
                CHECK(evaluate(formula, domain.start + offset, precision).is_finite());
            }
        } catch (const stepcheck::InputError& error) {
            CHECK(std::string(error.what()).find("is undefined for") != std::string::npos);
        }
    }
    CHECK(proved > rounds(500));
}
