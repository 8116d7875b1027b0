#include "stepcheck/report.hpp"

#include "interfaces/api/account.hpp"
#include "output/documents/render.hpp"
#include "stepcheck/stepcheck.hpp"

#include <algorithm>
#include <mutex>

namespace stepcheck {
namespace {

/// `names` lists the enumerators in order.
template <class Enumeration>
Enumeration enumerator_named(std::string_view name, std::string_view kind, const std::vector<std::string_view>& names) {
    const auto found = std::ranges::find(names, name);
    if (found == names.end())
        throw unknown_name(kind, name, names);
    return static_cast<Enumeration>(found - names.begin());
}

detail::DocumentFormat document_format(Format format) {
    switch (format) {
    case Format::markdown: return detail::DocumentFormat::markdown;
    case Format::latex: return detail::DocumentFormat::latex;
    case Format::html: return detail::DocumentFormat::html;
    case Format::svg: return detail::DocumentFormat::svg;
    default: return detail::DocumentFormat::text;
    }
}

class DeferredAccount : public detail::Account {
public:
    explicit DeferredAccount(std::function<Report()> make) : make_(std::move(make)) {}

    /// The lock is not held while the report is made, which may wait for a lock of the caller's.
    [[nodiscard]] const Account& made() const override {
        std::unique_lock lock(mutex_);
        if (!report_) {
            lock.unlock();
            Report report = make_();
            lock.lock();
            if (!report_)
                report_ = std::move(report);
        }
        return report_->account();
    }

    [[nodiscard]] detail::Json reply(Detail depth) const override { return made().reply(depth); }
    [[nodiscard]] detail::Document document(Detail depth) const override { return made().document(depth); }

private:
    std::function<Report()> make_;
    mutable std::mutex mutex_;
    mutable std::optional<Report> report_;
};

} // namespace

Report Report::deferred(std::function<Report()> make) {
    return Report(std::make_shared<DeferredAccount>(std::move(make)));
}

const detail::Account& Report::account() const {
    return account_->made();
}

std::string detail::Account::csv() const {
    throw InputError("only a simulation can be written as CSV");
}

Format format_named(std::string_view name) {
    return enumerator_named<Format>(name, "format", {"text", "json", "markdown", "latex", "html", "svg", "csv"});
}

Detail detail_named(std::string_view name) {
    return enumerator_named<Detail>(name, "detail", {"brief", "normal", "full"});
}

std::string Report::render(Format format, const RenderOptions& options) const {

    if (format == Format::json)
        return account().reply(options.detail).dump() + '\n';
    if (format == Format::csv)
        return account().csv();
    return detail::render(account().document(options.detail), document_format(format),
                          {.width = options.width, .colour = options.colour, .fragment = options.fragment});
}

std::vector<Step> Report::steps() const {
    return account().steps();
}

Status Report::status() const {
    return account().status();
}

std::string_view version() {
    return STEPCHECK_VERSION;
}

} // namespace stepcheck
