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

Session::Session(const Document& document, const QString& path)
{
    const auto announce = [this](bool regardless) {
        const std::size_t passed = experiment().inputs.countUpTo(player_.now());
        if (std::exchange(announcedInputCount_, passed) != passed || regardless) {
            emit presentChanged();
        }
    };
    connect(this, &Session::changed, this, [announce] { announce(true); });
    connect(&player_, &Player::shown, this, [announce] { announce(false); });
    open(document, path);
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

bool Session::load(const QString& name, const Document& document)
{
    emit leaving();
    if (mayDiscard && hasUnsavedHandiwork() && !mayDiscard(unsavedIn(lesson()))) {
        emit changed(); // so that what was chosen is unchosen
        return false;
    }
    work_->path.clear(); // Save must not put this over the file that was open
    leaveFront(lesson());
    work_->preset.reset();
    lecture_.current.reset();
    Document pinned = document;
    pinned.view.pinned = view().pinned;
    edit(name, [&](Document& present) { present = pinned; });
    show(pinned, true);
    player_.setSpeed(document.view.speed);
    player_.play();
    return true;
}

void Session::tryOut(const Document& document)
{
    if (load(tr("thing to try"), document)) {
        work_->tried = document;
        emit changed();
    }
}

void Session::loadPreset(std::size_t preset)
{
    if (load(tr("preset"), openPreset(lesson(), lesson().presets[preset]))) {
        work_->preset = preset;
        emit changed();
    }
}

void Session::open(const Document& document, const QString& path, bool isSaved)
{
    emit leaving();
    Document own = document;
    if (const auto stops = std::exchange(own.stops, nullptr)) {
        lecture_ = {{stops->begin(), stops->end()}, {}, {}, std::nullopt, true};
        lecture_.saved = isSaved ? lecture_.stops : lecture_.saved;
        const auto isShown = [&](const Stop& stop) { return stop == Stop{stop.title, stop.note, own}; };
        if (const auto shown = std::ranges::find_if(*stops, isShown); shown != stops->end()) {
            lecture_.current = shown - stops->begin();
        }
    }
    const std::vector<Preset>& presets = own.experiment.lesson->presets;
    const auto preset = std::ranges::find_if(presets, [&](const Preset& one) {
        return openPreset(*own.experiment.lesson, one).experiment == own.experiment;
    });
    Work& work = works_[own.experiment.lesson];
    work.saved = isSaved ? std::optional(own) : std::nullopt;
    work.preset =
        preset == presets.end() ? std::nullopt : std::optional<std::size_t>(preset - presets.begin());
    takeFile(own, path, document.stops != nullptr);
    work.undo.clear();
    work.undo.setUndoLimit(500);
    undoGroup_.addStack(&work.undo);
    turnTo(work, own);
}

void Session::switchTo(const LessonSpec& lesson)
{
    const auto kept = works_.find(&lesson);
    if (kept == works_.end()) {
        lecture_.current.reset();
        open(openLesson(lesson), {});
        player_.play();
    } else if (&kept->second != work_) {
        emit leaving();
        lecture_.current.reset();
        turnTo(kept->second, kept->second.document);
        if (kept->second.wasPlaying) {
            player_.play();
        }
    }
}

void Session::turnTo(Work& work, const Document& shown)
{
    if (work_ != nullptr) {
        work_->document = document();
        work_->wasPlaying = player_.isPlaying();
        player_.pause();
    }
    work_ = &work;
    show(shown, true);
    player_.setSpeed(shown.view.speed);
    undoGroup_.setActiveStack(&work.undo);
}

void Session::changeStops(const QString& name, const StopChange::Placed& out, const StopChange::Placed& in)
{
    if (lecture_.stops.empty() && lecture_.path.isEmpty()) { // the first stop joins the file that is open
        setFront(work_->path.isEmpty() ? std::nullopt : work_->saved, true);
        lecture_.path = std::exchange(work_->path, {});
    }
    work_->undo.push(new StopChange(name, lecture_, out, in, [this] { emit changed(); }));
}

void Session::setPinned(const std::string& key, bool pinned)
{
    const auto change = [&](Document& document) {
        if (document.view.pinned.erase(key); pinned) {
            document.view.pinned.insert(key);
        }
    };
    const QString name = tr("pinning of a control");
    work_->undo.beginMacro(name);
    edit(name, change);
    for (std::size_t place = 0; place < lecture_.stops.size(); ++place) {
        if (const Shared<Stop> old = lecture_.stops[place]; old->document.experiment.lesson == &lesson()) {
            Stop stop = *old;
            change(stop.document);
            changeStops(name, {old, place}, {stop, place});
        }
    }
    work_->undo.endMacro();
}

void Session::goToStop(std::size_t stop)
{
    if (stop >= lecture_.stops.size()) {
        return;
    }
    const Document wanted = lecture_.stops[stop]->document;
    switchTo(*wanted.experiment.lesson);
    if (!load(tr("move to a stop"), wanted)) {
        return;
    }
    player_.pause();
    lecture_.current = stop;
    lecture_.isJustOpened = false;
    show(wanted, true);
}

void Session::closeLecture()
{
    lecture_ = {};
    emit changed();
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
