#include "ui/model/session.h"

#include "engine/sim/edits.h"
#include "engine/sim/setup.h"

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

bool Work::isUnsaved() const
{
    const LessonSpec& lesson = *document.experiment.lesson;
    const auto isUntouched = [&](const Preset& preset) {
        const Document pristine = openPreset(lesson, preset);
        Experiment same = pristine.experiment;
        same.parameters = same.parameters.with(lesson.only(true, document.experiment.parameters));
        return same == document.experiment && pristine.view.graphs == document.view.graphs;
    };
    return !undo.isClean() && (!path.isEmpty() || std::ranges::none_of(lesson.presets, isUntouched));
}

Session::Session(const Document& document, const QString& path)
{
    open(document, path);
}

Document Session::document() const
{
    Document present = work_->document;
    present.time = player_.now();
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
            timestep::restart(document);
            change(document);
        } else {
            document = std::move(changed);
        }
    };
    edit(name, changeAfresh, gesture);
}

void Session::perform(const Action& action)
{
    if (action.edits) {
        player_.pause();
        edit(QString::fromStdString(action.label).toLower(), action.edits);
        return;
    }
    const Parameters changes = action.sets(presentValues());
    act(QString::fromStdString(action.label).toLower(),
        [&](Document& document) { setShared(document, changes); });
}

void Session::restart()
{
    edit(tr("restart"), timestep::restart);
    show(document(), true);
}

void Session::play()
{
    if (!player_.hasEnded()) {
        takeControl();
    }
    player_.play();
}

void Session::takeControl()
{
    if (lesson().isGame && !player_.hasEnded()) {
        edit(tr("taking of the controls"), timestep::takeControl);
    }
}

void Session::replay()
{
    const InputLog& inputs = experiment().inputs;
    if (inputs.countUpTo(player_.now()) == inputs.size()) { // nothing is recorded ahead
        player_.seek(0);
    }
    player_.play();
}

void Session::rewind()
{
    player_.pause();
    const double now = player_.now();
    double time = now - 2;
    if (const auto& snapshot = player_.snapshot();
        snapshot && !snapshot->lanes.empty() && player_.progress() == std::nullopt) {
        const std::optional<double> wanted = snapshot->lanes[0].rewindTime;
        time = wanted && *wanted < now ? *wanted : time;
    }
    player_.seek(std::max(0.0, time));
}

void Session::load(const QString& name, const Document& document)
{
    edit(name, [&](Document& present) { present = document; });
    show(document, true);
    player_.setSpeed(document.view.speed);
    player_.play();
}

void Session::open(const Document& document, const QString& path)
{
    Work& work = works_[document.experiment.lesson];
    work.path = path;
    work.undo.clear();
    work.undo.setUndoLimit(500);
    undoGroup_.addStack(&work.undo);
    turnTo(work, document);
}

void Session::switchTo(const LessonSpec& lesson)
{
    const auto kept = works_.find(&lesson);
    if (kept == works_.end()) {
        open(openLesson(lesson), {});
        player_.play();
    } else if (&kept->second != work_) {
        turnTo(kept->second, kept->second.document);
    }
}

void Session::turnTo(Work& work, const Document& shown)
{
    if (work_ != nullptr) {
        work_->document = document();
    }
    work_ = &work;
    show(shown, true);
    player_.setSpeed(shown.view.speed);
    undoGroup_.setActiveStack(&work.undo);
}

void Session::markSaved(const QString& path)
{
    work_->path = path;
    work_->undo.setClean();
    emit changed();
}

std::vector<const LessonSpec*> Session::unsavedLessons() const
{
    std::vector<const LessonSpec*> lessons;
    for (const auto& [lesson, work] : works_) {
        if (work.isUnsaved()) {
            lessons.push_back(lesson);
        }
    }
    return lessons;
}

void Session::show(const Document& document, bool fromItsTime)
{
    work_->document = document;
    presentInputCount_.reset();
    if (fromItsTime) {
        player_.start(document);
    } else {
        player_.show(document);
    }
    emit changed();
}

} // namespace timestep
