#pragma once

#include "interfaces/api/json.hpp"
#include "output/documents/document.hpp"
#include "output/reports/derivation_words.hpp"
#include "stepcheck/report.hpp"

namespace stepcheck::detail {

/// What one command found. It is told to programs as a reply and to people as a document, each made on demand.
class Account {
public:
    virtual ~Account() = default;

    /// The account itself, unless it only stands for one that is made on demand.
    [[nodiscard]] virtual const Account& made() const { return *this; }

    /// An object. `brief` has the answers alone, `normal` adds the derivation, and `full` whatever costs more work.
    [[nodiscard]] virtual Json reply(Detail depth) const = 0;
    [[nodiscard]] virtual Document document(Detail depth) const = 0;
    /// Throws InputError unless the account has a table of data.
    [[nodiscard]] virtual std::string csv() const;
    [[nodiscard]] virtual std::vector<stepcheck::Step> steps() const { return {}; }
    [[nodiscard]] virtual Status status() const { return Status::answered; }
};

/// The working that a reply of this depth shows. Every document needs `Working::document`.
[[nodiscard]] inline Working working_for(Detail depth) {
    return depth == Detail::brief ? Working::none : depth == Detail::normal ? Working::growth : Working::steps;
}

} // namespace stepcheck::detail
