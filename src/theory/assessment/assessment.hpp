#pragma once

#include "engine/proof/answers.hpp"
#include "engine/regions/region.hpp"
#include "numerics/domain/early_terms.hpp"
#include "theory/library/library.hpp"

#include <optional>
#include <variant>

namespace stepcheck::detail {

struct NamedSequence {
    std::string name; ///< `a`, `delta`, `slow`
    Formula formula;  ///< It may have terms of the other sequences.
};

/// What `check`, `region`, `prove` and `theorems` are asked.
struct Question {
    std::vector<NamedSequence> sequences;
    /// With no assumption, condition or theorem, the library's default assumptions are checked.
    std::vector<std::string> assumptions;
    std::vector<std::string> conditions; ///< One-off conditions, as typed.
    std::optional<std::string> theorem;
    Bindings set;                 ///< Values of parameters and of the theorem's constants.
    std::vector<Formula> where;   ///< Conditions on parameters.
    std::optional<Rational> from; ///< The first index.
    bool takes_any_sign = false;  ///< Whether the sequences go without their usual signs.
    Library library;
    Scope scope; ///< In which the sequences were read, and the conditions will be.
};

/// `depends` means that the answer differs between values of the parameters.
enum class Verdict { holds, fails, unknown, depends };

/// Four disjoint regions that cover the allowed values of the parameters. Without parameters, one is everything.
struct Outcome {
    Verdict verdict = Verdict::unknown;
    Region holds;
    Region fails;
    Region unknown;
    Region undefined; ///< Where a sequence itself is undefined for large n.
};

/// One condition, decided for the user's sequences.
struct Clause {
    Condition condition;
    Condition asked; ///< What the answers are about: see `asked_for`.
                     /// Whether it is one of the sign conditions that come with a sequence: a >= 0, delta > 0.
    bool is_sign = false;
    /// What the engine was asked about, with the sequences and values put in but not simplified.
    /// For a `SignAnswer` it is the difference that has to be positive or non-negative.
    Formula instance;
    std::variant<Cases<SeriesAnswer>, Cases<LimitAnswer>, Cases<SignAnswer>, Cases<PowerLawAnswer>> answers;
    Working working = Working::none; ///< How much the answers have beyond their verdicts.
    Outcome outcome;
    /// What blocked the proof where it is unknown, or why the clause's expression is undefined. Often empty.
    std::string reason;
};

/// The conjunction of some clauses: an assumption, a one-off condition, or all that a theorem asks.
struct Finding {
    enum class Kind { assumption, condition, theorem };
    Kind kind = Kind::assumption;
    std::string name;                 ///< `D2`, the condition as typed, or the theorem's id.
    std::vector<std::size_t> clauses; ///< Positions in `Assessment::clauses`, sign conditions first.
    Outcome outcome;
};

struct AssessedSequence {
    SequenceRole role;
    Formula typed;   ///< As read.
    Formula formula; ///< With the values of `set`, and other sequences written out.
    /// From where its terms are defined.
    Domain domain;
};

/// The answer to a question. Further facts, which cost time, come from theory/{boundaries,margin,repair,rate}.hpp.
struct Assessment {
    Question question;
    const Theorem* theorem = nullptr; ///< Kept alive by the question's library.
    std::vector<AssessedSequence> sequences;
    Bindings constants;                  ///< The theorem's, set or by default.
    std::vector<std::string> parameters; ///< Those left free, in order of appearance.
    Region allowed;                      ///< Where the `where` conditions hold.
    /// Each distinct condition once.
    std::vector<Clause> clauses;
    /// What was asked, in order: the theorem's assumptions, the named ones, the one-off conditions.
    std::vector<Finding> findings;
    /// The conjunction of all findings. With a theorem it bears its id; otherwise it has no name.
    Finding overall;
    /// The assumptions of the theorem's routes, such as (D2+). They do not count towards `overall`.
    std::vector<Finding> optional_findings;
    /// Whether nothing was named, so that each finding stands on its own.
    bool by_default = false;
};

/// Throws InputError for an unknown name, a missing sequence, a value for a name that occurs nowhere, contradictory
/// `where` conditions, a sequence that is undefined for all allowed parameters, or a term undefined from `from` on.
[[nodiscard]] Assessment assess(Question question, Working working = Working::none);

/// The first index at which a sequence is used: the stated one, or 0 for a function in code, or else 1.
[[nodiscard]] Rational first_index_of(const Question& question, const std::string& sequence);

/// Decides again each clause that has less than this working, or only those of them that fail.
void add_working(Assessment& assessment, Working working, bool only_if_failing = false);

/// The condition on n under which a sequence lacks its usual sign, such as a < 0, if it has one.
[[nodiscard]] std::optional<Formula> wrong_sign_of(const AssessedSequence& sequence);
/// The sequence that has this name, or null.
[[nodiscard]] const AssessedSequence* find_sequence(const Assessment& assessment, std::string_view name);
/// The position of the clause for this condition, if there is one.
[[nodiscard]] std::optional<std::size_t> find_clause(const Assessment& assessment, const Condition& condition);
/// Decides more conditions, of which all must hold, for the same sequences and values.
[[nodiscard]] Outcome outcome_of(const Assessment& assessment, const std::vector<Condition>& conditions);
/// An expression with the assessment's sequences and the theorem's constants put in.
[[nodiscard]] Formula instance_of(const Assessment& assessment, const Formula& expression);

/// The same, tidied for display.
[[nodiscard]] Formula shown_instance_of(const Assessment& assessment, const Formula& expression);
/// A clause's instance, tidied. A sequence on its own stays as it was typed.
[[nodiscard]] Formula shown_instance_of(const Clause& clause);

/// A part of a condition with each sequence under its symbol, and the theorem's constants put in: (a(n)/delta_n)^2.
/// An exponent gets its customary name: 6*c.
[[nodiscard]] Formula in_symbols(const Formula& part, const Library& library, const Bindings& constants = {});
/// The same with the assessment's constants and its names for the exponents.
[[nodiscard]] Formula in_symbols(const Formula& part, const Assessment& assessment);

/// The role that the library gives a name, or a plain one.
[[nodiscard]] SequenceRole role_of(const std::string& sequence, const Library& library);
/// The power law with the sequence's customary exponent, such as n^(-b), and that exponent as `decide_power_law` has
/// it.
[[nodiscard]] Formula power_law_of(const SequenceRole& role);
[[nodiscard]] Formula decay_exponent_of(const SequenceRole& role);

} // namespace stepcheck::detail
