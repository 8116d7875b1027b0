#include "stepcheck/series.hpp"

#include "engine/search/decide.hpp"
#include "interfaces/api/accounts.hpp"
#include "interfaces/api/formula_account.hpp"
#include "interfaces/api/prepared_region.hpp"
#include "theory/assessment/case_groups.hpp"

namespace stepcheck {
namespace detail {
namespace {

using LimitGroup = CaseGroup<LimitAnswer>;

std::vector<LimitGroup> group_limits(const Cases<LimitAnswer>& cases) {
    if (cases.size() == 1)
        return {{.answer = cases.front().answer, .region = simplified(Region(cases.front().cell))}};
    std::vector<LimitGroup> groups = group_by_limit(cases, Region::everything());
    std::erase_if(groups, [](const LimitGroup& group) { return group.answer.verdict() == LimitVerdict::undefined; });
    return groups;
}

Limit published(const LimitGroup& group) {
    if (group.answer.verdict() != LimitVerdict::finite)
        return {.verdict = detail::publish(group.answer.verdict())};
    return {LimitKind::finite, to_canonical(group.answer.value()), decimal_value(group.answer.value())};
}

class LimitAccount : public FormulaAccount<LimitAnswer> {
public:
    LimitAccount(const Expression& sequence, const FormulaOptions& options, Working working)
        : FormulaAccount(sequence, options, decide_limit, working), groups_(group_limits(cases())) {}

    [[nodiscard]] const std::vector<LimitGroup>& groups() const { return groups_; }

    [[nodiscard]] Limit limit() const {
        const auto is_known = [](const LimitGroup& group) { return group.answer.verdict() != LimitVerdict::unknown; };
        if (any_is(LimitVerdict::unknown) && std::ranges::count_if(groups_, is_known) <= 1)
            return {};
        if (groups_.size() > 1 || any_is(LimitVerdict::undefined))
            return {.verdict = LimitKind::depends};
        Limit only = published(groups_.front());
        if (only.verdict == LimitKind::finite && groups_.front().answer.value().has_parameter())
            only.verdict = LimitKind::depends;
        return only;
    }

    [[nodiscard]] Json reply(Detail depth) const override {
        Json json = Json::object();
        add_limit(json, limit());
        if (depth != Detail::brief && !has_parameters())
            add_derivation(json, cases(working_for(depth)).front().answer);
        else
            json.add_text("reason", reason());
        if (has_parameters())
            json.add("limits", Json::array(groups_, group_to_json))
                .add("unknown", to_json(region_with(LimitVerdict::unknown)))
                .add("undefined", to_json(region_with(LimitVerdict::undefined)));
        add_question(json, depth);
        if (depth != Detail::brief && has_parameters())
            json.add("cases", to_json(cases(working_for(depth))));
        return json;
    }

    [[nodiscard]] Document document(Detail depth) const override {
        return limit_report(question(), cases(Working::document), depth);
    }

    [[nodiscard]] std::string message() const {
        std::string text;
        for (const LimitGroup& group : groups_) {
            text += (text.empty() ? "The limit " : "; it ") + words_for(group.answer);
            if (groups_.size() > 1 || any_is(LimitVerdict::undefined))
                text += " when " + to_condition_text(simplified(group.region, question().allowed));
        }
        return text + ".";
    }

private:
    std::vector<LimitGroup> groups_;

    static void add_limit(Json& json, const Limit& limit) {
        json.add("verdict", to_string(limit.verdict)).add_text("exact", limit.exact).add_text("value", limit.value);
    }

    static Json group_to_json(const LimitGroup& group) {
        Json json = Json::object();
        add_limit(json, published(group));
        return std::move(json).add("region", to_json(group.region));
    }

    static std::string words_for(const LimitAnswer& answer) {
        switch (answer.verdict()) {
        case LimitVerdict::finite: return "is " + to_canonical(answer.value());
        case LimitVerdict::plus_infinity: return "is inf";
        case LimitVerdict::minus_infinity: return "is -inf";
        case LimitVerdict::none: return "does not exist";
        default: return "is unknown (" + answer.reason + ")";
        }
    }
};

} // namespace

Report limit_of(const Expression& sequence, const FormulaOptions& options, Working working) {
    return Report(std::make_shared<LimitAccount>(sequence, options, working));
}

} // namespace detail

std::string LimitResult::growth() const {
    using detail::Predicate;
    const auto& found = dynamic_cast<const detail::LimitAccount&>(account());
    const std::optional<detail::Growth> growth =
        common_growth(found.question().formula, found.cases(detail::Working::growth), found.question().allowed);
    if (!growth || growth->kind == Predicate::equal || growth->kind == Predicate::equivalent)
        return growth ? "~ " + to_canonical(growth->leading) : "";
    return (growth->kind == Predicate::theta ? "Theta(" : "O(") + to_canonical(growth->order) + ")";
}

LimitResult limit(const Expression& sequence, const FormulaOptions& options) {
    const auto account = std::make_shared<const detail::LimitAccount>(sequence, options, detail::Working::none);
    LimitResult result(account);
    static_cast<Limit&>(result) = account->limit();
    result.message = account->message();
    for (const detail::LimitGroup& group : account->groups())
        result.cases.push_back({detail::published(group), publish(group.region, account->parameters())});
    return result;
}

} // namespace stepcheck
