#include "ui/model/stop_list.h"

namespace timestep {

StopList::StopList(const OpenedFile& opened)
    : place(opened.lecture.opensAt), file(opened.link), isJustOpened(true)
{
    for (const Stop& stop : opened.lecture.stops) {
        all.push_back({static_cast<const StopWords&>(stop), &newWork(stop.document)});
    }
    saved = all;
}

bool StopList::holds(const Work& work) const
{
    return std::ranges::count(all, &work, &LiveStop::work) > 0;
}

bool StopList::isModified() const
{
    return !empty() && (all != saved || std::ranges::any_of(all, &Work::differsFromSaved, &LiveStop::work));
}

Lecture StopList::contents() const
{
    Lecture lecture;
    for (const LiveStop& stop : all) {
        lecture.stops.push_back({static_cast<const StopWords&>(stop), stop.work->document});
    }
    lecture.opensAt = lecture.isBlankWorksheet() ? 0 : place;
    return lecture;
}

void StopList::exchange(const LiveStop& out, const LiveStop& in, std::size_t position)
{
    const auto old = std::ranges::find(all, in.work, &LiveStop::work);
    const std::string answer = old == all.end() ? in.answer : old->answer; // which has an undo of its own

    // By what they are, since other changes may have come between a change and its undoing.
    std::erase_if(all, [&](const LiveStop& stop) { return stop.work == out.work || stop.work == in.work; });
    place = std::min(position, all.size());
    if (in.work != nullptr) {
        all.insert(all.begin() + static_cast<std::ptrdiff_t>(place), in)->answer = answer;
    } else if (place == all.size() && place > 0) {
        --place;
    }
    isJustOpened = false;
}

} // namespace timestep
