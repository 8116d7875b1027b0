#include "interfaces/api/replies.hpp"

#include "interfaces/api/prepared_region.hpp"
#include "language/formulas/evaluate.hpp"
#include "language/formulas/print.hpp"
#include "stepcheck/limits.hpp"

#include <algorithm>

namespace stepcheck::detail {
namespace {

std::string_view name_of(PowerLawVerdict verdict) {
    switch (verdict) {
    case PowerLawVerdict::yes: return "yes";
    case PowerLawVerdict::no: return "no";
    case PowerLawVerdict::unknown: return "unknown";
    case PowerLawVerdict::undefined: return "undefined";
    }
    return {};
}

std::string_view name_of(Rewrite::Kind rule) {
    switch (rule) {
    case Rewrite::Kind::branch: return "branch";
    case Rewrite::Kind::settled: return "settled";
    case Rewrite::Kind::staircase: return "staircase";
    case Rewrite::Kind::bounded: return "bounded";
    case Rewrite::Kind::equivalent: return "equivalent";
    case Rewrite::Kind::same_order: return "same_order";
    case Rewrite::Kind::closed_form: return "closed_form";
    case Rewrite::Kind::falls_to: return "falls_to";
    case Rewrite::Kind::rises_to: return "rises_to";
    case Rewrite::Kind::contracts_to: return "contracts_to";
    }
    return {};
}

Json to_json(const ExtendedReal& limit) {
    return limit.infinite_sign == 0 ? detail::to_json(limit.value) : limit.infinite_sign > 0 ? "inf" : "-inf";
}

Json to_json(const Rewrite& rewrite) {
    Json json = Json::object().add("rule", name_of(rewrite.kind)).add("from", detail::to_json(rewrite.from));
    if (rewrite.kind != Rewrite::Kind::bounded)
        json.add("to", detail::to_json(rewrite.to));
    return json;
}

Json witness_to_json(const Step& part) {
    Json json = Json::object();
    if (const Indexes& along = part.claim().along; along.modulus > 1)
        json.add("modulus", along.modulus).add("residue", along.residue);
    if (const std::optional<ExtendedReal> limit = limit_in(part))
        json.add("limit", to_json(*limit));
    return json;
}

void add_working(Json& reply, const Derivation& derivation) {
    if (const std::optional<Growth> growth = derivation.growth())
        reply.add("growth", Json::object()
                                .add("kind", name_of(growth->kind))
                                .add("coefficient", detail::to_json(growth->coefficient))
                                .add("order", detail::to_json(growth->order)));
    if (!derivation.rewrites.empty())
        reply.add("rewrites",
                  Json::array(derivation.rewrites, [](const Rewrite& rewrite) { return to_json(rewrite); }));
    reply.add_text("reason", derivation.reason);
}

} // namespace

stepcheck::Step publish(const Step& step) {
    const auto text = [](const std::optional<Formula>& formula) { return formula ? to_canonical(*formula) : ""; };
    const auto& [predicate, subject, along, value, order] = step.claim();
    stepcheck::Step result{"",
                           std::string(facts_of(step.rule()).name),
                           std::string(facts_of(step.rule()).lemma),
                           std::string(name_of(predicate)),
                           text(subject),
                           along.modulus,
                           along.residue,
                           text(along.place),
                           text(value),
                           text(order),
                           text(step.witness().formula),
                           {},
                           publish(step.cell())};
    std::ranges::transform(step.witness().exponents, std::back_inserter(result.exponents), text);
    for (const Step& premise : step.premises())
        result.premises.push_back(publish(premise));
    return result;
}

Json to_json(const std::vector<stepcheck::Step>& steps) {
    return Json::array(steps, [](const stepcheck::Step& step) {
        Json json = Json::object().add("rule", step.rule).add("lemma", step.lemma).add("predicate", step.predicate);
        json.add_text("clause", step.clause).add_text("subject", step.subject).add_text("place", step.place);
        json.add_text("value", step.value).add_text("order", step.order).add_text("witness", step.witness);
        if (step.modulus > 1)
            json.add("modulus", step.modulus).add("residue", step.residue);
        json.add("exponents", Json::array(step.exponents))
            .add("cell", Json::array(step.cell, std::mem_fn(&stepcheck::Comparison::text)));
        return json.add("premises", to_json(step.premises));
    });
}

Convergence publish(SeriesVerdict verdict) {
    switch (verdict) {
    case SeriesVerdict::converges: return Convergence::converges;
    case SeriesVerdict::diverges: return Convergence::diverges;
    default: return Convergence::unknown;
    }
}

LimitKind publish(LimitVerdict verdict) {
    switch (verdict) {
    case LimitVerdict::finite: return LimitKind::finite;
    case LimitVerdict::plus_infinity: return LimitKind::plus_infinity;
    case LimitVerdict::minus_infinity: return LimitKind::minus_infinity;
    case LimitVerdict::none: return LimitKind::none;
    default: return LimitKind::unknown;
    }
}

std::string decimal_value(const Formula& constant) {
    constexpr long digits = 30;
    constexpr long bits_needed = 120;
    if (constant.has_parameter())
        return {};
    if (const std::optional<Rational> exact = evaluate_exactly(constant); exact && exact->bits() <= bits_needed)
        if (std::optional<std::string> decimal = exact->to_decimal(); decimal && std::ssize(*decimal) <= digits)
            return *std::move(decimal);
    for (long precision = bits_needed + 8;
         precision <= (constant.has_definition() ? 2 * limits::endless_precision : limits::printing_precision);
         precision *= 4)
        if (const Ball ball = value_of_constant(constant, precision);
            ball.is_finite() && arb_rel_accuracy_bits(ball.get()) >= bits_needed)
            return ball.to_string(digits);
    return {};
}

void add_answer(Json& reply, const SeriesAnswer& answer) {
    reply.add("verdict",
              answer.verdict() == SeriesVerdict::undefined ? "undefined" : to_string(publish(answer.verdict())));
    if (answer.is_decided()) {
        const Step& step = *answer.proof;
        reply.add("test", test_in(step));
        if (const std::optional<ExtendedReal> statistic = statistic_in(step))
            reply.add("statistic", to_json(*statistic));
        if (const Step* benchmark = benchmark_in(step))
            reply.add("benchmark", to_json(benchmark->witness().formula.value()))
                .add("exponents",
                     Json::array(benchmark->witness().exponents, [](const Formula& p) { return to_json(p); }));
        if (const std::optional<Formula> steady = steady_part_in(step))
            reply.add("steady_part", to_json(*steady));
    }
    add_working(reply, answer);
}

void add_answer(Json& reply, const LimitAnswer& answer) {
    reply.add("verdict",
              answer.verdict() == LimitVerdict::undefined ? "undefined" : to_string(publish(answer.verdict())));
    if (answer.verdict() == LimitVerdict::finite)
        reply.add("exact", to_json(answer.value()));
    add_derivation(reply, answer);
}

void add_derivation(Json& reply, const LimitAnswer& answer) {
    if (answer.verdict() == LimitVerdict::none)
        reply.add("witnesses", answer.proof->rule() == Rule::two_subsequences
                                   ? Json::array(answer.proof->premises(), witness_to_json)
                                   : Json::Array{Json::object(), Json::object()});
    if (const std::optional<Step>& outer = answer.corollary; outer && outer->rule() == Rule::limit_points)
        reply.add(name_of(outer->claim().predicate), to_json(limit_in(*outer).value()));
    add_working(reply, answer);
}

void add_answer(Json& reply, const SignAnswer& answer) {
    reply.add("verdict", answer.proof ? name_of(answer.proof->claim().predicate) : "unknown");
    add_working(reply, answer);
}

void add_answer(Json& reply, const PowerLawAnswer& answer) {
    reply.add("verdict", name_of(answer.verdict()));
    if (answer.verdict() == PowerLawVerdict::yes)
        reply.add("exponent", to_json(answer.exponent())).add("gain", to_json(answer.gain()));
    add_working(reply, answer);
}

} // namespace stepcheck::detail
