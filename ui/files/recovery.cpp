#include "ui/files/recovery.h"

#include "ui/files/busy.h"
#include "ui/theme/theme.h"

#include <QApplication>
#include <QDateTime>
#include <QMessageBox>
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
        names << (saved.isEmpty() ? file.baseName().remove(QStringLiteral("0-")) : saved);
    }
    return Recovery::tr("%1, from %2.")
        .arg(QLocale().createSeparatedList(names),
             QLocale().toString(files.value(0).lastModified(), QLocale::ShortFormat));
}

} // namespace

Recovery::Recovery(Session& session, const DocumentStore& store, const QString& folder, int secondsBetween)
    : session_(session), store_(store), all_(folder),
      own_(all_.filePath(QUuid::createUuid().toString(QUuid::Id128))), lock_(own_.path() + ".lock")
{
    writer_.setMaxThreadCount(1);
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
    writer_.waitForDone();
    if (!isBequeathed_) {
        own_.removeRecursively();
    }
}

void Recovery::keepNow()
{
    writer_.waitForDone();
    keep();
    writer_.waitForDone();
}

void Recovery::bequeath()
{
    keepNow();
    isBequeathed_ = !session_.unsaved().empty();
}

void Recovery::keep()
{
    if (writer_.activeThreadCount() > 0) {
        timer_.start();
        return;
    }
    const std::vector<Unsaved> unsaved = session_.unsaved();
    if (!unsaved.empty() && !(all_.mkpath(own_.dirName()) && (lock_.isLocked() || lock_.tryLock()))) {
        return;
    }
    QVariantMap fingerprints;
    for (const Unsaved& work : unsaved) {
        fingerprints[work.path] = session_.fingerprintOf(work.path);
    }
    writer_.start([this, unsaved, fingerprints, folder = QDir(own_.path())] {
        QStringList stale = folder.entryList(keptFiles);
        for (const Unsaved& work : unsaved) {
            // The stops sort first, so that restoring them replaces no lesson's own work.
            const QString name =
                (work.isLecture ? "0-stops" : qt(work.document.experiment.lesson->key)) + ".timestep";
            stale.removeAll(name);
            try {
                store_.write(folder.filePath(name), work.document);
                QSettings paths(folder.filePath("paths.ini"), QSettings::IniFormat);
                paths.setValue(name, work.path);
                paths.setValue("fingerprints/" + name, fingerprints[work.path]);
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
        const QSettings paths(left.filePath("paths.ini"), QSettings::IniFormat);
        session_.open(document, paths.value(name).toString(), false);
        session_.noteFingerprint(paths.value(name).toString(),
                                 paths.value("fingerprints/" + name).toByteArray());
        return true;
    });
}

void Recovery::offer(QWidget* window)
{
    for (const QFileInfo& entry : all_.entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::Time)) {
        QDir left(entry.filePath());
        QLockFile lock(entry.filePath() + ".lock");
        // Qt cannot ask whether a program on another computer lives, so age makes any lock stale. Even then,
        // it takes over only one on which the file system holds no lock for its owner.
        lock.setStaleLockTime(1);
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
        question.setTextFormat(Qt::PlainText);
        question.setInformativeText(summaryOf(left));
        QPushButton* yes = question.addButton(tr("Restore"), QMessageBox::AcceptRole);
        question.setEscapeButton(question.addButton(tr("Ask me next time"), QMessageBox::RejectRole));
        question.setDefaultButton(yes);
        question.exec();
        if (question.clickedButton() == question.button(QMessageBox::Discard) ||
            (question.clickedButton() == yes && restore(left, window))) {
            keepNow();
            left.removeRecursively();
        }
        return; // any older crash is offered next time, so that one does not replace the other
    }
}

} // namespace timestep
