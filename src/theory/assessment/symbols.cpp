#include "engine/search/decide.hpp"
#include "language/formulas/print.hpp"
#include "theory/assessment/assessment.hpp"

#include <fmt/core.h>

namespace stepcheck::detail {

SequenceRole role_of(const std::string& sequence, const Library& library) {
    const SequenceRole* role = library.find_sequence(sequence);
    return role != nullptr ? *role
                           : SequenceRole{.name = sequence,
                                          .symbol = Formula::named(Op::term, sequence, {Formula::index()}),
                                          .exponent = "p_" + sequence};
}

Formula decay_exponent_of(const SequenceRole& role) {
    const Formula exponent = Formula::parameter(role.exponent);
    return role.grows ? -exponent : exponent;
}

Formula power_law_of(const SequenceRole& role) {
    const Formula exponent = Formula::parameter(role.exponent);
    return pow(Formula::index(), role.grows ? exponent : -exponent);
}

Formula shown_instance_of(const Assessment& assessment, const Formula& expression) {
    return simplify(instance_of(assessment, expression));
}

Formula shown_instance_of(const Clause& clause) {
    const Condition& condition = clause.asked;
    const bool is_difference = std::holds_alternative<Cases<SignAnswer>>(clause.answers) &&
                               (condition.kind != Condition::Kind::eventually || condition.bound != 0);
    return condition.subject.op() == Op::term && !is_difference ? clause.instance : simplify(clause.instance);
}

Formula in_symbols(const Formula& part, const Library& library, const Bindings& constants) {
    return map_sequences(substitute(part, constants), [&](const Formula& node) {
        const SequenceRole role = role_of(node.name(), library);
        return node.op() == Op::exponent ? decay_exponent_of(role) : role.symbol.with(node.arguments());
    });
}

Formula in_symbols(const Formula& part, const Assessment& assessment) {
    const Formula valued = substitute(part, assessment.constants);
    if (contains(part, Op::exponent))
        return map_sequences(valued, [&](const Formula& node) {
            return decay_exponent_of(find_sequence(assessment, node.name())->role);
        });
    return in_symbols(valued == part ? part : simplify(valued), assessment.question.library);
}

} // namespace stepcheck::detail
