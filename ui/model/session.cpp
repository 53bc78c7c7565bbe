#include "ui/model/session.h"

namespace timestep {

/// The document before and after. Copies are cheap, since they share the recorded inputs.
class Session::Edit : public QUndoCommand {
public:
    Edit(Session& session, const QString& name, QString gesture, Document before, Document after)
        : QUndoCommand(name), session_(session), gesture_(std::move(gesture)), before_(std::move(before)),
          after_(std::move(after)),
          movesClock_(after_.time != before_.time || after_.span() != before_.span())
    {
    }

    void undo() override { session_.show(before_, movesClock_); }
    void redo() override { session_.show(after_, movesClock_); }
    int id() const override { return gesture_.isEmpty() ? -1 : 1; }

    bool mergeWith(const QUndoCommand* command) override
    {
        const auto& next = *static_cast<const Edit*>(command);
        if (next.gesture_ != gesture_) {
            return false;
        }
        after_ = next.after_;
        movesClock_ = movesClock_ || next.movesClock_;
        return true;
    }

private:
    Session& session_;
    QString gesture_;
    Document before_;
    Document after_;
    bool movesClock_;
};

Session::Session(const Document& document, const std::optional<OpenedFile>& file)
{
    const auto announce = [this](bool regardless) {
        const std::size_t passed = experiment().inputs.countUpTo(player_.now());
        if (std::exchange(announcedInputCount_, passed) != passed || regardless) {
            emit presentChanged();
        }
    };
    connect(this, &Session::changed, this, [announce] { announce(true); });
    connect(&player_, &Player::shown, this, [announce] { announce(false); });
    if (file && file->lecture.opening().experiment == document.experiment) {
        open(*file);
        return;
    }
    if (file && !file->lecture.isPlain()) {
        desk_.stops = std::make_shared<StopList>(*file);
        desk_.stops->isJustOpened = false;
    }
    open({document});
}

Document Session::document() const
{
    Document present = work_->document;
    present.time = player_.now();
    present.phase = player_.phase();
    present.view.speed = player_.speed();
    return present;
}

const Parameters& Session::presentValues()
{
    const double now = player_.now();
    if (const std::size_t count = experiment().inputs.countUpTo(now); count != presentInputCount_) {
        presentInputCount_ = count;
        presentValues_ = experiment().parametersAt(now);
        presentOverrides_.clear();
        for (std::size_t lane = 0; lane < experiment().lanes.size(); ++lane) {
            presentOverrides_.push_back(experiment().overridesAt(lane, now));
        }
    }
    return presentValues_;
}

const Parameters& Session::presentOverrides(std::size_t lane)
{
    presentValues();
    return presentOverrides_[lane];
}

bool Session::matters(const std::function<bool(const Parameters&)>& condition)
{
    const Parameters& shared = presentValues();
    return !condition || std::ranges::any_of(presentOverrides_, [&](const Parameters& own) {
        return condition(shared.with(own));
    });
}

void Session::edit(const QString& name, const Change& change, const QString& gesture)
{
    const Document before = document();
    Document after = before;
    change(after);
    if (after.experiment != before.experiment || after.view != before.view) {
        const QString id = gesture.isEmpty() ? gesture : gesture + QString::number(gestureCount_);
        work_->undo.push(new Edit(*this, name, id, before, after));
    } else if (after.time != before.time) {
        show(after, true);
    }
}

void Session::act(const QString& name, const Change& change, const QString& gesture)
{
    const auto changeAfresh = [&](Document& document) {
        Document changed = document;
        change(changed);
        const auto acted = [](Experiment experiment) {
            experiment.parameters = experiment.lesson->only(false, experiment.parameters);
            return experiment;
        };
        if (player_.isOver() && acted(changed.experiment) != acted(document.experiment)) {
            restart(document);
            change(document);
        } else {
            document = std::move(changed);
        }
    };
    edit(name, changeAfresh, gesture);
}

void Session::replace(const QString& name, const Document& document)
{
    emit leaving();
    edit(name, [&](Document& present) { present = document; });
    show(document, true);
    player_.setSpeed(document.view.speed);
}

Desk& Session::desk()
{
    work_->document = document();
    return desk_;
}

void Session::turnTo(const std::function<Work&()>& find)
{
    if (work_ != nullptr) {
        emit leaving();
        work_->wasPlaying = player_.isPlaying();
        player_.pause();
        work_->document = document();
    }
    const std::shared_ptr<StopList> old = desk_.stops; // in case the work on show goes with it
    work_ = &find();
    work_->lastVisit = ++visitCount_;
    undoGroup_.addStack(&work_->undo);
    undoGroup_.setActiveStack(&work_->undo);
    const Document shown = work_->document;
    show(shown, true);
    player_.setSpeed(shown.view.speed);
}

void Session::open(const OpenedFile& file)
{
    turnTo([&]() -> Work& {
        if (file.lecture.isPlain()) {
            Work& own = desk_.replaceOwnWork(file.lecture.opening());
            own.file = file.link;
            return own;
        }
        desk_.stops = std::make_shared<StopList>(file);
        return *stops().all[stops().place].work;
    });
}

void Session::show(const Document& document, bool fromItsTime)
{
    work_->document = document;
    work_->notePreset();
    presentInputCount_.reset();
    if (fromItsTime) {
        player_.start(document);
    } else {
        player_.show(document);
    }
    emit changed();
}

} // namespace timestep
