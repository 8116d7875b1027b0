#include "interfaces/api/json.hpp"

#include "stepcheck/error.hpp"
#include "stepcheck/limits.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <set>

namespace stepcheck::detail {

/// Receives the events of nlohmann's parser, which alone give the spelling of a number.
class JsonBuilder {
public:
    Json result;

    bool null() { return place({}); }
    bool boolean(bool value) { return place(value); }
    bool number_integer(std::int64_t value) { return place(value); }
    bool number_unsigned(std::uint64_t value) { return place(value); }
    bool number_float(double /*rounded*/, std::string text) {
        std::ranges::replace(text, ',', '.'); // The parser hands over the decimal point of the C locale in force.
        return place(Json::Number{std::move(text)});
    }
    bool string(std::string& text) { return place(std::move(text)); }
    static bool binary(nlohmann::json::binary_t& /*bytes*/) { return false; }
    bool start_object(std::size_t /*size*/) { return open(Json::Object()); }
    bool start_array(std::size_t /*size*/) { return open(Json::Array()); }
    bool end_object() { return close(); }
    bool end_array() { return close(); }

    bool key(std::string& name) {
        if (!open_.back().keys.insert(name).second)
            throw InputError(fmt::format("the key \"{:.60}\" is given twice", name));
        open_.back().value.add(name, {});
        return true;
    }

    static bool parse_error(std::size_t position, const std::string& /*token*/,
                            const nlohmann::json::exception& error) {
        constexpr int number_overflow = 406;
        if (error.id == number_overflow)
            throw InputError(fmt::format("the number that ends at byte {} is too large; put it in quotes", position));
        // The text is "[id] parse error at ...: syntax error while parsing ... - cause; last read: '...'".
        std::string_view cause = error.what();
        cause.remove_prefix(cause.find(" - ") + 3);
        const bool is_about_lines = cause.find("end of input") != std::string_view::npos;
        throw InputError(fmt::format("the request is not valid JSON at byte {}: {}{}", position,
                                     cause.substr(0, cause.find("; last read")),
                                     is_about_lines ? " (each line must hold one whole JSON object)" : ""));
    }

private:
    struct Container {
        Json value;
        std::set<std::string> keys;
    };
    std::vector<Container> open_;

    bool place(Json value) {
        if (open_.empty())
            result = std::move(value);
        else if (auto* items = std::get_if<Json::Array>(&open_.back().value.value_))
            items->push_back(std::move(value));
        else
            std::get<Json::Object>(open_.back().value.value_).back().second = std::move(value);
        return true;
    }

    bool open(Json container) {
        if (open_.size() == limits::request_nesting)
            throw InputError(fmt::format("the request is nested more than {} deep", limits::request_nesting));
        open_.push_back({.value = std::move(container)});
        return true;
    }

    bool close() {
        Json finished = std::move(open_.back().value);
        open_.pop_back();
        return place(std::move(finished));
    }
};

namespace {

void append_string(std::string& text, const std::string& value) {
    const auto stands_for_itself = [](char letter) {
        return letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\';
    };
    if (std::ranges::all_of(value, stands_for_itself))
        text.append(1, '"').append(value).append(1, '"');
    else
        text += nlohmann::json(value).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

} // namespace

Json::Json(double value) {
    if (std::isfinite(value))
        value_ = Number{fmt::format("{}", value)};
}

Json Json::parse(std::string_view text) {
    // The parser would take a NUL for the end of the text.
    if (const std::size_t position = text.find('\0'); position != std::string_view::npos)
        throw InputError(
            fmt::format("the request is not valid JSON at byte {}: a NUL byte; save it as UTF-8", position + 1));
    JsonBuilder builder;
    nlohmann::json::sax_parse(text, &builder);
    return std::move(builder.result);
}

Json& Json::add(std::string_view key, Json value) & {
    constexpr std::size_t usual_size = 8;
    auto& members = std::get<Object>(value_);
    members.reserve(usual_size);
    members.emplace_back(key, std::move(value));
    return *this;
}

Json& Json::add_text(std::string_view key, std::string text) {
    return text.empty() ? *this : add(key, std::move(text));
}

std::string Json::dump() const {
    constexpr std::size_t usual_size = 1000;
    std::string text;
    text.reserve(usual_size);
    append_to(text);
    return text;
}

void Json::append_to(std::string& text) const {
    if (const auto* value = get<std::string>()) {
        append_string(text, *value);
    } else if (const auto* members = get<Object>()) {
        text += '{';
        for (const auto& member : *members) {
            if (&member != members->data())
                text += ", ";
            append_string(text, member.first);
            member.second.append_to(text += ": ");
        }
        text += '}';
    } else if (const auto* items = get<Array>()) {
        text += '[';
        for (const Json& item : *items)
            item.append_to(&item == items->data() ? text : text += ", ");
        text += ']';
    } else if (const auto* number = get<Number>()) {
        text += number->text;
    } else {
        text += is_null() ? "null" : *get<bool>() ? "true" : "false";
    }
}

} // namespace stepcheck::detail
