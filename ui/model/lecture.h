#pragma once

#include "engine/sim/experiment.h"

#include <QUndoCommand>

namespace timestep {

/// The stops of a lecture or a worksheet. They cross lessons, so they belong to none.
struct Lecture {
    std::vector<Shared<Stop>> stops;
    std::vector<Shared<Stop>> saved;
    QString path;
    std::optional<std::size_t> current;
    bool isJustOpened = false; ///< no stop has been visited or changed since

    std::optional<Document> front; ///< work that its file holds beside the stops
    bool isFrontInHand = false;    ///< that lesson's work carries on from it

    bool exists() const { return !stops.empty() || !saved.empty(); }
    bool isUnsaved() const { return stops != saved; }
};

/// Takes one stop out, puts one in, or both. It finds its stop by what it is, since it may be undone after
/// changes that were made in other lessons.
class StopChange : public QUndoCommand {
public:
    struct Placed {
        Shared<Stop> stop; ///< or none
        std::size_t place = 0;
    };

    StopChange(const QString& name, Lecture& lecture, Placed out, Placed in, std::function<void()> changed)
        : QUndoCommand(name), lecture_(lecture), out_(std::move(out)), in_(std::move(in)),
          changed_(std::move(changed))
    {
    }

    void redo() override { exchange(out_, in_); }
    void undo() override { exchange(in_, out_); }

private:
    void exchange(const Placed& out, const Placed& in)
    {
        std::vector<Shared<Stop>>& stops = lecture_.stops;
        const auto found = std::ranges::find_if(
            stops, [&](const Shared<Stop>& stop) { return out.stop && &*stop == &*out.stop; });
        if (out.stop && found == stops.end()) {
            return;
        }
        if (out.stop && in.stop && out.place == in.place) {
            *found = in.stop;
            changed_();
            return;
        }
        lecture_.isJustOpened = false;
        stops.erase(found, out.stop ? found + 1 : found);
        lecture_.current = in.stop ? std::optional(std::min(in.place, stops.size())) : std::nullopt;
        if (in.stop) {
            stops.insert(stops.begin() + static_cast<std::ptrdiff_t>(*lecture_.current), in.stop);
        }
        changed_();
    }

    Lecture& lecture_;
    Placed out_;
    Placed in_;
    std::function<void()> changed_;
};

} // namespace timestep
