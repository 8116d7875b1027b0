#include "interfaces/api/account.hpp"
#include "interfaces/api/accounts.hpp"
#include "interfaces/api/input.hpp"
#include "interfaces/api/prepared_region.hpp"
#include "interfaces/api/replies.hpp"
#include "language/formulas/print.hpp"
#include "output/reports/run_report.hpp"

namespace stepcheck::detail {
namespace {

class RunAccount : public Account {
public:
    explicit RunAccount(const Query& query)
        : run_(check_run(read_question(query), read_integer(query.to.value(), "to"))) {}

    [[nodiscard]] const FiniteRun& run() const { return run_; }

    [[nodiscard]] Json reply(Detail /*depth*/) const override {
        Json json = Json::object().add("verdict", to_string(publish(run_.verdict))).add_text("reason", run_.fault);
        json.add("from", index_to_json(run_.first)).add("to", index_to_json(run_.last));
        if (run_.largest_step)
            json.add("largest_step", to_json(*run_.largest_step).add("at", index_to_json(run_.largest_at)));
        Json sums = Json::object();
        for (const auto& [term, value] : run_.sums)
            if (value)
                sums.add(to_canonical(term), to_json(*value));
        json.add("sums", std::move(sums));
        if (!run_.bound.empty())
            json.add("bound", Json::object()
                                  .add("largest_lipschitz", run_.largest_lipschitz)
                                  .add("gap", run_.bound[0])
                                  .add("variance", run_.bound[1])
                                  .add_text("bias", run_.bound.size() > 2 ? run_.bound[2] : ""));
        Json sequences = Json::object();
        for (const auto& [name, formula] : run_.question.sequences)
            sequences.add(name, to_json(formula));
        return json.add("sequences", std::move(sequences));
    }

    [[nodiscard]] Document document(Detail depth) const override { return run_report(run_, depth); }

    [[nodiscard]] Status status() const override {
        return run_.verdict == Verdict::holds   ? Status::answered
               : run_.verdict == Verdict::fails ? Status::fails
                                                : Status::undecided;
    }

private:
    FiniteRun run_;
};

} // namespace

CheckResult run_of(const Query& query) {
    const auto account = std::make_shared<const RunAccount>(query);
    const FiniteRun& run = account->run();
    CheckResult result(account);
    result.verdict = publish(run.verdict);
    result.message = to_plain(answer_of(run));
    (run.verdict == Verdict::holds   ? result.holds
     : run.verdict == Verdict::fails ? result.fails
                                     : result.unknown) = publish(Region::everything(), {});
    if (run.verdict != Verdict::holds)
        return result;
    result.run = {publish(run.largest_step), run.largest_at.to_string()};
    for (const auto& [term, value] : run.sums)
        if (const std::optional<stepcheck::Enclosure> sum = publish(value))
            result.run->sums[to_canonical(term)] = *sum;
    return result;
}

} // namespace stepcheck::detail
