#pragma once

#include "ui/files/store.h"
#include "ui/model/session.h"
#include "ui/model/worker.h"

#include <QDir>
#include <QLockFile>

namespace timestep {

/// Keeps a copy of all unsaved work on disk, and removes it when the program ends in good order. What is
/// still there at the next start was left by a crash or a logout.
class Recovery : public QObject {
    Q_OBJECT

public:
    Recovery(Session& session, const Store& store, const QString& folder, int secondsBetween = 1);
    ~Recovery() override;

    /// Asks whether to bring back what a crash left, if one did.
    void offer(QWidget* window);
    /// Brings the copy up to date before it returns.
    void keepNow();
    /// The same, and leaves it for the next start, since the program must end with no questions asked.
    void bequeath();

private:
    void keep();
    bool restore(const QDir& left, QWidget* window);

    Session& session_;
    const Store& store_;
    QDir all_;
    QDir own_;
    QLockFile lock_;
    QTimer timer_;
    bool isWriting_ = false;
    Worker writer_;
    bool isBequeathed_ = false;
};

} // namespace timestep
