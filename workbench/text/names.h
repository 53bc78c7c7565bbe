#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace timestep {

/// The position of `name` among `known`, in any letter case. An unknown name is refused with the nearest
/// known one; `kind` says what was being named, such as "parameter".
std::size_t findName(std::string_view name, const std::vector<std::string>& known, std::string_view kind);

template <class Items>
std::vector<std::string> keysOf(const Items& items)
{
    std::vector<std::string> keys;
    keys.reserve(items.size());
    for (const auto& item : items) {
        keys.emplace_back(item.key);
    }
    return keys;
}

/// The one of `items` whose `key` is `name`.
template <class Items>
const auto& findByKey(std::string_view name, const Items& items, std::string_view kind)
{
    for (const auto& item : items) {
        if (item.key == name) {
            return item;
        }
    }
    return items[findName(name, keysOf(items), kind)];
}

} // namespace timestep
