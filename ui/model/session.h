#pragma once

#include "ui/model/lecture.h"
#include "ui/model/player.h"

#include <QHash>
#include <QUndoGroup>
#include <QUndoStack>

#include <map>

namespace timestep {

/// One lesson's document, with its file and its undo history.
struct Work {
    Document document;
    QString path;
    QUndoStack undo;
    std::optional<std::size_t> preset; ///< the last that was chosen
    /// As it is in its file, if it has one that it came from or went to.
    std::optional<Document> saved;
    std::optional<Document> tried; ///< the last that a guide set up
    bool wasPlaying = false;       ///< when it was left
};

/// Something that closing would lose.
struct Unsaved {
    Document document;
    QString path;
    bool isLecture = false;
    bool isInHand = true; ///< the document is its lesson's present work

    bool holdsWorkOf(const LessonSpec& lesson) const
    {
        return isInHand && document.experiment.lesson == &lesson;
    }
};

/// The documents that are open, one per lesson so that switching lessons loses nothing, and the player
/// that runs the current one. Widgets read from it, and change it only through `edit`.
class Session : public QObject {
    Q_OBJECT

public:
    using Change = std::function<void(Document&)>;

    Session(const Document& document, const QString& path);

    Player& player() { return player_; }
    QUndoGroup& undoGroup() { return undoGroup_; }
    const Work& work() const { return *work_; }
    const Experiment& experiment() const { return work_->document.experiment; }
    const LessonSpec& lesson() const { return *experiment().lesson; }
    const View& view() const { return work_->document.view; }
    Selection selection() const
    {
        return lesson().selection ? lesson().selection(experiment()) : Selection();
    }

    /// The current document, at the present time.
    Document document() const;

    /// The shared parameters at the present time.
    const Parameters& presentValues();
    const Parameters& presentOverrides(std::size_t lane);

    /// Whether `condition` holds now in any lane. An empty one always does.
    bool matters(const std::function<bool(const Parameters&)>& condition);

    /// Makes a change that can be undone. Changes with one `gesture` are undone together, until
    /// `endGesture`.
    void edit(const QString& name, const Change& change, const QString& gesture = {});

    /// An edit that acts on the run. If that is over, and could no longer show it, it starts again.
    void act(const QString& name, const Change& change, const QString& gesture = {});
    void endGesture() { ++gestureCount_; }
    void perform(const Action& action);

    void restart();

    /// Plays on. In a game that gives the player the controls, where `replay` follows the recorded inputs.
    void play();
    void replay();
    void takeControl();

    /// Pauses just before a game last went wrong, or else a little way back.
    void rewind();

    /// Asked before a preset, a stop or a guide's set-up replaces something that was built or typed.
    std::function<bool(const std::vector<Unsaved>&)> mayDiscard;

    /// Takes the place of that lesson's work, undo history and all; and of the stops, if it has any.
    void open(const Document& document, const QString& path, bool isSaved = true);
    void loadPreset(std::size_t preset);
    void tryOut(const Document& document);
    void switchTo(const LessonSpec& lesson);

    /// The current document, with the stops if there are any.
    Unsaved toSaveAs() const;
    /// The same, unless the lecture's file holds other work that is found nowhere else, which stays in it, or
    /// the current document has a file of its own.
    Unsaved toSave() const;
    QString savePath() const
    {
        return lecture_.exists() && work_->path.isEmpty() ? lecture_.path : work_->path;
    }
    bool isModified() const { return lecture_.isUnsaved() || isUnsaved(*work_); }
    void markSaved(const Unsaved& saved);
    /// What a file held when it was last opened or saved here.
    void noteFingerprint(const QString& path, const QByteArray& fingerprint);
    QByteArray fingerprintOf(const QString& path) const;
    std::vector<Unsaved> unsaved() const;
    /// What replacing this lesson's work would lose.
    std::vector<Unsaved> unsavedIn(const LessonSpec& lesson) const;

    const Lecture& lecture() const { return lecture_; }
    void changeStops(const QString& name, const StopChange::Placed& out, const StopChange::Placed& in);
    /// In the lesson's stops too.
    void setPinned(const std::string& key, bool pinned);
    void goToStop(std::size_t stop);
    /// Puts the stops aside, leaving their file as it is.
    void closeLecture();

signals:
    void changed();
    /// The same, and also when the clock passes an input.
    void presentChanged();
    /// Another lesson, preset or file is about to be shown, so any drag must end.
    void leaving();

private:
    class Edit;

    /// Replaces the experiment and the view, as an edit, and plays it. False if that was declined.
    bool load(const QString& name, const Document& document);
    void turnTo(Work& work, const Document& shown);
    void takeFile(const Document& opened, const QString& given, bool hasStops);
    void forgetFile(const QString& path);
    void setFront(const std::optional<Document>& front, bool isInHand);
    void leaveFront(const LessonSpec& lesson);
    Document documentOf(const Work& work) const { return &work == work_ ? document() : work.document; }
    Unsaved withStops(Document document, bool isInHand) const;
    bool isAStop(const Document& document) const;
    bool anyKept(const LessonSpec& lesson, const std::function<bool(const Document&)>& matches) const;
    bool canBeHadAgain(const Document& document) const;
    bool isUnsaved(const Work& work) const;
    bool hasUnsavedHandiwork() const;
    void show(const Document& document, bool fromItsTime);

    Player player_;
    QUndoGroup undoGroup_;
    std::map<const LessonSpec*, Work> works_;
    Work* work_ = nullptr;
    Lecture lecture_;
    QHash<QString, QByteArray> fingerprints_;
    int gestureCount_ = 0;
    std::size_t announcedInputCount_ = 0;
    std::optional<std::size_t> presentInputCount_;
    Parameters presentValues_;
    std::vector<Parameters> presentOverrides_;
};

} // namespace timestep
