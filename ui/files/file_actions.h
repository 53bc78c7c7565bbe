#pragma once

#include "ui/model/document_store.h"
#include "ui/model/session.h"

#include <QWidget>

namespace timestep {

/// Open and Save, and the questions that keep work from being lost. Each returns false if it was cancelled
/// or failed, which it has then said.
class FileActions : public QObject {
    Q_OBJECT

public:
    FileActions(Session& session, const DocumentStore& store, QWidget* window);

    bool open();
    bool openFile(const QString& path);
    bool save();
    bool saveAs();
    bool saveTo(const QString& path);

    /// Offers to save work that is about to go.
    bool mayDiscard(const std::vector<Unsaved>& work);
    void closeLecture();

    /// Newest first.
    static QStringList recentFiles();
    static QString recentFolder();

private:
    bool write(Unsaved work, bool asksWhere);
    bool store(const Unsaved& work);
    /// Whether to save elsewhere instead; nothing if it is cancelled.
    std::optional<bool> askAboutChangedFile(const QString& path);

    Session& session_;
    const DocumentStore& store_;
    QWidget* window_;
};

} // namespace timestep
