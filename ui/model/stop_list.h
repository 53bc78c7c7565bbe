#pragma once

#include "ui/model/work.h"

#include <list>

namespace timestep {

struct LiveStop : StopWords {
    Work* work = nullptr;

    bool operator==(const LiveStop&) const = default;
};

/// The stops of the lecture that is open, if one is.
class StopList {
public:
    StopList() = default;
    explicit StopList(const OpenedFile& opened);

    std::vector<LiveStop> all;
    std::vector<LiveStop> saved;
    std::size_t place = 0; ///< the stop that is on show, or that a detour was made from
    FileLink file;
    bool isJustOpened = false; ///< no other stop has been visited since

    bool empty() const { return all.empty(); }
    bool holds(const Work& work) const;
    bool isModified() const;
    Lecture contents() const;

    /// It lasts as long as the list does, so that its removal can be undone.
    Work& newWork(const Document& document) { return works_.emplace_back(document); }
    /// Takes one stop out, puts one in at `position`, or both. Either may have no work.
    void exchange(const LiveStop& out, const LiveStop& in, std::size_t position);

private:
    std::list<Work> works_;
};

} // namespace timestep
