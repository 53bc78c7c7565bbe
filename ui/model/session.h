#pragma once

#include "ui/model/desk.h"
#include "ui/model/player.h"

#include <QUndoGroup>

namespace timestep {

/// The work that is on show, and the player that runs it. Widgets read from it, and change it only through
/// `edit`.
class Session : public QObject {
    Q_OBJECT

public:
    using Change = std::function<void(Document&)>;

    /// If `document` is not what the file opens at, it is a variation, which Save must not put over the file.
    explicit Session(const Document& document, const std::optional<OpenedFile>& file = {});

    Player& player() { return player_; }
    QUndoGroup& undoGroup() { return undoGroup_; }
    /// With the present time noted in the work on show.
    Desk& desk();
    const StopList& stops() const { return *desk_.stops; }
    Work& work() { return *work_; }
    bool isAtStop() const { return stops().holds(*work_); }
    /// Whether the work on show has the set-up of the stop at the present place, as it does once it has been
    /// added.
    bool isLikeItsStop() const
    {
        return !stops().empty() && stops().all[stops().place].work->document.experiment == experiment();
    }
    bool isModified() const { return stops().isModified() || (!isAtStop() && desk_.isUnsaved(*work_)); }

    const Experiment& experiment() const { return work_->document.experiment; }
    const LessonSpec& lesson() const { return *experiment().lesson; }
    const View& view() const { return work_->document.view; }
    Selection selection() const
    {
        return lesson().editor ? lesson().editor->selection(experiment()) : Selection();
    }
    /// The current document, at the present time.
    Document document() const;
    /// The shared parameters at the present time.
    const Parameters& presentValues();
    const Parameters& presentOverrides(std::size_t lane);
    /// Whether `condition` holds now in any lane. An empty one always does.
    bool matters(const std::function<bool(const Parameters&)>& condition);

    /// Makes a change that can be undone. Changes with one `gesture` are undone together, until `endGesture`.
    void edit(const QString& name, const Change& change, const QString& gesture = {});
    /// An edit that acts on the run. If that is over, and could no longer show it, it starts again.
    void act(const QString& name, const Change& change, const QString& gesture = {});
    void endGesture() { ++gestureCount_; }
    /// An edit that puts another document in its place, at that one's own time and speed.
    void replace(const QString& name, const Document& document);

    /// Shows other work as it was left. `find` is called once the present work has been put down.
    void turnTo(const std::function<Work&()>& find);
    /// In place of the stops, or if it is one plain set-up, of that lesson's own work.
    void open(const OpenedFile& file);

    /// Asked before a preset or a guide's set-up replaces something that was built or typed.
    std::function<void(const std::vector<Saving>&, const std::function<void(bool)>&)> mayDiscard;

signals:
    void changed();
    /// The same, and also when the clock passes an input.
    void presentChanged();
    /// Another lesson, preset, stop or file is about to be shown, so any drag must end.
    void leaving();

private:
    class Edit;

    void show(const Document& document, bool fromItsTime);

    Player player_;
    QUndoGroup undoGroup_;
    Desk desk_;
    Work* work_ = nullptr;
    int visitCount_ = 0;
    int gestureCount_ = 0;
    std::size_t announcedInputCount_ = 0;
    std::optional<std::size_t> presentInputCount_;
    Parameters presentValues_;
    std::vector<Parameters> presentOverrides_;
};

} // namespace timestep
