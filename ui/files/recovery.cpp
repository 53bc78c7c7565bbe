#include "ui/files/recovery.h"

#include "ui/files/busy.h"
#include "ui/theme/theme.h"

#include <QMessageBox>
#include <QPushButton>
#include <QSettings>
#include <QUuid>

namespace timestep {

namespace {

const QStringList keptFiles{QStringLiteral("*.timestep")};

} // namespace

Recovery::Recovery(Session& session, const DocumentStore& store, const QString& folder, int secondsBetween)
    : session_(session), store_(store), all_(folder),
      own_(all_.filePath(QUuid::createUuid().toString(QUuid::Id128))), lock_(own_.path() + ".lock")
{
    writer_.setMaxThreadCount(1);
    timer_.setSingleShot(true);
    timer_.setInterval(1000 * secondsBetween);
    connect(&timer_, &QTimer::timeout, this, &Recovery::keep);
    connect(&session, &Session::changed, this, [this] {
        if (!timer_.isActive()) {
            timer_.start();
        }
    });
}

Recovery::~Recovery()
{
    writer_.waitForDone();
    own_.removeRecursively();
}

void Recovery::keep()
{
    if (writer_.activeThreadCount() > 0) {
        timer_.start();
        return;
    }
    const std::vector<Unsaved> unsaved = session_.unsaved();
    if (!unsaved.empty() && !lock_.isLocked() && !(own_.mkpath(".") && lock_.tryLock())) {
        return;
    }
    writer_.start([this, unsaved, folder = QDir(own_.path())] {
        QStringList stale = folder.entryList(keptFiles);
        for (const Unsaved& work : unsaved) {
            // The stops sort first, so that restoring them replaces no lesson's own work.
            const QString name =
                (work.isLecture ? "0-stops" : qt(work.document.experiment.lesson->key)) + ".timestep";
            stale.removeAll(name);
            try {
                store_.write(folder.filePath(name), work.document);
                QSettings(folder.filePath("paths.ini"), QSettings::IniFormat).setValue(name, work.path);
            } catch (const std::exception& error) { // the last copy stays
                qWarning("timestep: no copy was kept for recovery: %s", error.what());
            }
        }
        for (const QString& name : stale) {
            QFile::remove(folder.filePath(name));
        }
    });
}

bool Recovery::restore(const QDir& left, QWidget* window)
{
    session_.player().pause();
    return std::ranges::all_of(left.entryList(keptFiles), [&](const QString& name) {
        Document document;
        if (!whileBusy(window, tr("Restoring…"), tr("Some work could not be restored."), false,
                       [&](Headway& /*headway*/) { document = store_.read(left.filePath(name)); })) {
            return false;
        }
        session_.open(document,
                      QSettings(left.filePath("paths.ini"), QSettings::IniFormat).value(name).toString(),
                      false);
        return true;
    });
}

void Recovery::offer(QWidget* window)
{
    for (const QFileInfo& entry : all_.entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::Time)) {
        QDir left(entry.filePath());
        QLockFile lock(entry.filePath() + ".lock");
        lock.setStaleLockTime(0); // it is free only once its program has gone
        if (!lock.tryLock()) {
            continue;
        }
        if (left.entryList(keptFiles).empty()) {
            left.removeRecursively();
            continue;
        }
        QMessageBox question(QMessageBox::NoIcon, tr("Timestep"),
                             tr("Timestep stopped with unsaved work. Bring it back?"), QMessageBox::Discard,
                             window);
        QPushButton* yes = question.addButton(tr("Restore"), QMessageBox::AcceptRole);
        question.setEscapeButton(question.addButton(tr("Ask me next time"), QMessageBox::RejectRole));
        question.setDefaultButton(yes);
        question.exec();
        if (question.clickedButton() == question.button(QMessageBox::Discard) ||
            (question.clickedButton() == yes && restore(left, window))) {
            keep();
            writer_.waitForDone();
            left.removeRecursively();
        }
        return; // any older crash is offered next time, so that one does not replace the other
    }
}

} // namespace timestep
