#pragma once

#include "engine/math/vec2.h"
#include "workbench/lesson/parameters.h"
#include "workbench/text/text.h"

#include <nlohmann/json.hpp>

namespace timestep {

using Json = nlohmann::json;
using OrderedJson = nlohmann::ordered_json;

/// Parses `text`. Refuses a syntax error by its line, a repeated key, and nesting too deep to be ours.
Json parseJson(std::string_view text);

/// The members of an object, by the names in `known`, in any letter case. Any other name is refused.
class Members {
public:
    Members(const Json& object, const std::vector<std::string>& known);

    /// Calls `read` with the member if it is there. A refusal from `read` names the key.
    template <class Read>
    void optional(const std::string& key, const Read& read) const
    {
        if (const auto member = members_.find(key); member != members_.end()) {
            naming(key, [&] { read(*member->second); });
        }
    }

    template <class Read>
    void required(const std::string& key, const Read& read) const
    {
        if (!has(key)) {
            throw Refusal(tr("{} is missing", quote(key)));
        }
        optional(key, read);
    }

    bool has(const std::string& key) const { return members_.contains(key); }

private:
    std::map<std::string, const Json*> members_;
};

// Each refuses a value of another kind.
const Json& asObject(const Json& json);
const Json& asList(const Json& json, std::size_t mostItems);
std::string asText(const Json& json);
bool asSwitch(const Json& json);
double asNumber(const Json& json, Interval limits);
Vec2 asPair(const Json& json, Interval limits);
Value asValue(const Json& json);

/// Calls `read` with each item. A refusal from it names the item, counting from 1.
template <class Read>
void forEachItem(const Json& json, std::size_t mostItems, const Read& read)
{
    std::size_t position = 0;
    for (const Json& item : asList(json, mostItems)) {
        naming(tr("item {}", ++position), [&] { read(item); });
    }
}

OrderedJson toJson(const Value& value);
OrderedJson toJson(const Parameters& parameters);
OrderedJson toJson(Vec2 pair);

/// A list with one item to a line, which keeps a long one readable and small.
template <class Items, class ToJson>
std::string listOnLines(const Items& items, const ToJson& itemJson)
{
    std::string text = "[";
    for (std::size_t i = 0; i < items.size(); ++i) {
        text.append(i == 0 ? "\n    " : ",\n    ").append(itemJson(items[i]).dump());
    }
    return text.append(items.empty() ? "]" : "\n  ]");
}

} // namespace timestep
