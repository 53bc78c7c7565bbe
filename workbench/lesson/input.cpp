#include "workbench/lesson/input.h"

#include <algorithm>

namespace timestep {

std::size_t InputLog::countUpTo(double t) const
{
    std::size_t low = 0;
    for (std::size_t high = size_; low < high;) {
        const std::size_t middle = (low + high) / 2;
        if ((*this)[middle].t <= t) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

std::size_t InputLog::commonPrefix(const InputLog& other) const
{
    const std::size_t shorter = std::min(size_, other.size_);
    std::size_t i = 0;
    while (i < shorter && pages_[i / pageSize] == other.pages_[i / pageSize]) {
        i += pageSize;
    }
    while (i < shorter && (*this)[i] == other[i]) {
        ++i;
    }
    return std::min(i, shorter);
}

void InputLog::append(Input input)
{
    Page page;
    if (const std::size_t used = size_ % pageSize; used > 0) {
        page.assign(pages_.back()->begin(), pages_.back()->begin() + static_cast<std::ptrdiff_t>(used));
        pages_.pop_back();
    }
    page.push_back(std::move(input));
    pages_.push_back(std::make_shared<const Page>(std::move(page)));
    ++size_;
}

void InputLog::truncate(std::size_t count)
{
    size_ = std::min(size_, count);
    pages_.resize((size_ + pageSize - 1) / pageSize);
}

InputLog sortedLog(std::vector<Input> inputs)
{
    std::ranges::stable_sort(inputs, {}, &Input::t);
    InputLog log;
    log.size_ = inputs.size();
    for (auto first = inputs.begin(); first != inputs.end();) {
        const auto last = first + std::min<std::ptrdiff_t>(InputLog::pageSize, inputs.end() - first);
        log.pages_.push_back(
            std::make_shared<const InputLog::Page>(std::move_iterator(first), std::move_iterator(last)));
        first = last;
    }
    return log;
}

} // namespace timestep
