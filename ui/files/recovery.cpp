#include "ui/files/recovery.h"

#include "ui/theme/dialogs.h"
#include "ui/theme/theme.h"

#include <QApplication>
#include <QDateTime>
#include <QPushButton>
#include <QSettings>
#include <QUuid>

namespace timestep {

namespace {

const QStringList keptFiles{QStringLiteral("*.timestep")};

/// What it holds, and from when.
QString summaryOf(const QDir& left)
{
    const QSettings paths(left.filePath("paths.ini"), QSettings::IniFormat);
    const QFileInfoList files = left.entryInfoList(keptFiles, QDir::Files, QDir::Time);
    QStringList names;
    for (const QFileInfo& file : files) {
        const QString saved = QFileInfo(paths.value(file.fileName()).toString()).fileName();
        names << (saved.isEmpty() ? paths.value("titles/" + file.fileName()).toString() : saved);
    }
    return Recovery::tr("%1, from %2.")
        .arg(QLocale().createSeparatedList(names),
             QLocale().toString(files.value(0).lastModified(), QLocale::ShortFormat));
}

/// Tells recovered work what its own file holds, so that Revert goes back to that.
void recallSaved(Session& session, const Store& store, const QString& path)
{
    Lecture onDisk;
    try {
        onDisk = path.isEmpty() ? onDisk : store.read(path).lecture;
    } catch (const Refusal&) { // it has gone, so there is nothing to go back to
    }
    const auto recall = [&](Work& work, const std::string& title) {
        const auto same = std::ranges::find_if(onDisk.stops, [&](const Stop& stop) {
            return stop.title == title && stop.document.experiment.lesson->key == work.lesson().key;
        });
        work.saved.reset();
        if (same != onDisk.stops.end()) {
            work.saved = same->document;
            onDisk.stops.erase(same);
        }
    };
    if (!session.isAtStop()) {
        recall(session.work(), {});
        return;
    }
    session.desk().stops->saved.clear();
    for (const LiveStop& stop : session.stops().all) {
        recall(*stop.work, stop.title);
    }
}

} // namespace

Recovery::Recovery(Session& session, const Store& store, const QString& folder, int secondsBetween)
    : session_(session), store_(store), all_(folder),
      own_(all_.filePath(QUuid::createUuid().toString(QUuid::Id128))), lock_(own_.path() + ".lock")
{
    timer_.setSingleShot(true);
    timer_.setInterval(1000 * secondsBetween);
    connect(&timer_, &QTimer::timeout, this, &Recovery::keep);
    connect(qApp, &QGuiApplication::commitDataRequest, this, &Recovery::keepNow);
    connect(&session, &Session::changed, this, [this] {
        if (!timer_.isActive()) {
            timer_.start();
        }
    });
}

Recovery::~Recovery()
{
    writer_.finishAll();
    if (!isBequeathed_) {
        own_.removeRecursively();
    }
}

void Recovery::keepNow()
{
    isWriting_ = false;
    keep();
    writer_.finishAll();
}

void Recovery::bequeath()
{
    keepNow();
    isBequeathed_ = !session_.desk().unsaved().empty();
}

void Recovery::keep()
{
    if (isWriting_) {
        timer_.start();
        return;
    }
    const std::vector<Saving> unsaved = session_.desk().unsaved();
    if (!unsaved.empty() && !(all_.mkpath(own_.dirName()) && (lock_.isLocked() || lock_.tryLock()))) {
        return;
    }
    const auto write = [this, unsaved, folder = QDir(own_.path())] {
        QStringList stale = folder.entryList(keptFiles);
        for (const Saving& work : unsaved) {
            const QString name =
                (work.work == nullptr ? "0-stops" : qt(work.contents.opening().experiment.lesson->key)) +
                ".timestep";
            stale.removeAll(name);
            try {
                store_.write(folder.filePath(name), work.contents);
                QSettings paths(folder.filePath("paths.ini"), QSettings::IniFormat);
                paths.setValue(name, work.file.path);
                paths.setValue("titles/" + name, work.work == nullptr
                                                     ? tr("Your stops")
                                                     : qt(work.contents.opening().experiment.lesson->title));
                paths.setValue("fingerprints/" + name, work.file.fingerprint);
            } catch (const std::exception& error) { // the last copy stays
                qWarning("timestep: no copy was kept for recovery: %s", error.what());
            }
        }
        for (const QString& name : stale) {
            QFile::remove(folder.filePath(name));
        }
    };
    isWriting_ = true;
    writer_.start(Worker::inOneGo(write),
                  [this](const std::exception_ptr& /*error*/) { isWriting_ = false; });
}

bool Recovery::restore(const QDir& left, QWidget* window)
{
    const QSettings paths(left.filePath("paths.ini"), QSettings::IniFormat);
    try {
        for (const QString& name : left.entryList(keptFiles)) {
            OpenedFile file = store_.read(left.filePath(name));
            file.link = {paths.value(name).toString(), paths.value("fingerprints/" + name).toByteArray()};
            session_.open(file);
            recallSaved(session_, store_, file.link.path);
            emit session_.changed();
        }
        return true;
    } catch (const Refusal& refusal) {
        warn(window, tr("Some work could not be restored.") + "\n\n" + QString::fromUtf8(refusal.what()));
        return false;
    }
}

void Recovery::offer(QWidget* window)
{
    for (const QFileInfo& entry : all_.entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::Time)) {
        QDir left(entry.filePath());
        const auto lock = std::make_shared<QLockFile>(entry.filePath() + ".lock");
        // Qt cannot ask whether a program on another computer lives, so age makes any lock stale. Even then,
        // it takes over only one on which the file system holds no lock for its owner.
        lock->setStaleLockTime(1);
        if (!lock->tryLock()) {
            continue;
        }
        if (left.entryList(keptFiles).empty()) {
            left.removeRecursively();
            continue;
        }
        QMessageBox* question = newMessage(window, tr("Timestep stopped with unsaved work. Bring it back?"),
                                           QMessageBox::Discard);
        question->setInformativeText(summaryOf(left));
        QPushButton* yes = question->addButton(tr("Restore"), QMessageBox::AcceptRole);
        question->setEscapeButton(question->addButton(tr("Ask me next time"), QMessageBox::RejectRole));
        question->setDefaultButton(yes);
        showDialog(question, [=, this](int /*result*/) {
            const QAbstractButton* answer = question->clickedButton();
            if (answer == question->button(QMessageBox::Discard) ||
                (answer == yes && restore(left, window))) {
                keepNow();
                QDir(left).removeRecursively();
            }
            lock->unlock();
        });
        return; // any older crash is offered next time, so that one does not replace the other
    }
}

} // namespace timestep
