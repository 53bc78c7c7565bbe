#include "workbench/document/json.h"

#include "workbench/document/experiment_file.h"
#include "workbench/text/names.h"

#include <set>

namespace timestep {
namespace {

/// A first pass that refuses what the library would let through, or crash on. (Its callback parser could do
/// this in one pass, but takes quadratic time on a long list of objects.)
class Checker : public nlohmann::json_sax<Json> {
public:
    explicit Checker(std::string_view text) : text_(text) {}

    bool start_object(std::size_t /*size*/) override { return descend(); }
    bool start_array(std::size_t /*size*/) override { return descend(); }
    bool end_object() override { return ascend(); }
    bool end_array() override { return ascend(); }

    bool key(std::string& name) override
    {
        constexpr std::size_t mostKeys = 1000;
        if (keys_.back().size() == mostKeys) {
            throw Refusal(tr("an object can have at most {} keys", mostKeys));
        }
        // Capitals count only among parameters, whose reader finds two spellings of one.
        const bool isParameter = keys_.size() == parametersDepth_;
        const std::string key = isParameter ? name : lowerCase(trimmed(name));
        parametersDepth_ = isParameter                           ? parametersDepth_
                           : key == "parameters" || key == "set" ? keys_.size() + 1
                                                                 : 0;
        if (!keys_.back().insert(key).second) {
            throw Refusal(tr("the key {} is given twice", quote(name)));
        }
        return true;
    }

    bool parse_error(std::size_t position, const std::string& /*token*/,
                     const Json::exception& error) override
    {
        const auto line = 1 + std::ranges::count(text_.substr(0, position - 1), '\n');
        std::string_view reason = error.what();
        reason.remove_prefix(reason.find("] ") + 2);
        if (const std::size_t dash = reason.find(" - "); dash != std::string_view::npos) {
            reason.remove_prefix(dash + 3);
        }
        throw Refusal(tr("line {}: this is not UTF-8 JSON: {}", line,
                         reason.substr(0, std::min<std::size_t>(reason.find("; last read"), 100))));
    }

    bool null() override { return count(); }
    bool boolean(bool /*value*/) override { return count(); }
    bool number_integer(std::int64_t /*value*/) override { return count(); }
    bool number_unsigned(std::uint64_t /*value*/) override { return count(); }
    bool number_float(double /*value*/, const std::string& /*text*/) override { return count(); }
    bool string(std::string& /*value*/) override { return count(); }
    bool binary(Json::binary_t& /*value*/) override { return count(); }

private:
    bool descend()
    {
        constexpr std::size_t deepest = 16;
        if (keys_.size() == deepest) {
            throw Refusal(tr("brackets are nested more than {} deep", deepest));
        }
        keys_.emplace_back();
        return count();
    }

    /// A value can take thirty times as much memory as text.
    bool count()
    {
        constexpr std::size_t mostValues = 5'000'000;
        if (++values_ > mostValues) {
            throw Refusal(tr("a file can hold at most {} values", mostValues));
        }
        return true;
    }

    bool ascend()
    {
        keys_.pop_back();
        return true;
    }

    std::string_view text_;
    std::size_t values_ = 0;
    std::vector<std::set<std::string>> keys_;
    std::size_t parametersDepth_ = 0;
};

} // namespace

void checkJson(std::string_view text)
{
    Checker checker(text);
    Json::sax_parse(text, &checker);
}

Json parseJson(std::string_view text)
{
    checkJson(text);
    return Json::parse(text);
}

Members::Members(const Json& object, const std::vector<std::string>& known)
{
    for (const auto& member : asObject(object).items()) {
        members_[known[findName(member.key(), known, tr("key"))]] = &member.value();
    }
}

const Json& asObject(const Json& json)
{
    if (!json.is_object()) {
        throw Refusal(tr("must be an object, in curly brackets"));
    }
    return json;
}

const Json& asList(const Json& json, std::size_t mostItems)
{
    if (!json.is_array()) {
        throw Refusal(tr("must be a list, in square brackets"));
    }
    if (json.size() > mostItems) {
        throw Refusal(tr("has {} items, but there can be at most {}", json.size(), mostItems));
    }
    return json;
}

std::string asText(const Json& json)
{
    if (!json.is_string()) {
        throw Refusal(tr("must be text, in quotes"));
    }
    return json.get<std::string>();
}

bool asSwitch(const Json& json)
{
    return std::get<bool>(ParameterSpec{.initial = false}.accept(asValue(json)));
}

double asNumber(const Json& json, Interval limits)
{
    return std::get<double>(ParameterSpec{.initial = 0.0, .limits = limits}.accept(asValue(json)));
}

Value asValue(const Json& json)
{
    if (json.is_number()) {
        return json.get<double>();
    }
    if (json.is_boolean()) {
        return json.get<bool>();
    }
    if (!json.is_string()) {
        throw Refusal(tr("must be a single value, not {}", json.type_name()));
    }
    return json.get<std::string>();
}

OrderedJson toJson(const Value& value)
{
    return std::visit([](const auto& held) { return OrderedJson(held); }, value);
}

OrderedJson toJson(const Parameters& parameters)
{
    OrderedJson object = OrderedJson::object();
    for (const auto& [key, value] : parameters) {
        object[key] = toJson(value);
    }
    return object;
}

Vec2 asPair(const Json& json, Interval limits)
{
    if (asList(json, 2).size() != 2) {
        throw Refusal(tr("must be two numbers"));
    }
    return {asNumber(json[0], limits), asNumber(json[1], limits)};
}

OrderedJson toJson(Vec2 pair)
{
    return {pair.x, pair.y};
}

} // namespace timestep
