#pragma once

#include "ui/export/picture.h"
#include "ui/model/document_store.h"
#include "ui/model/session.h"

#include <QWidget>

namespace timestep {

/// Pictures and numbers out of the window, and measurements into it.
class Exports : public QObject {
    Q_OBJECT

public:
    Exports(Session& session, const DocumentStore& store, QWidget* window)
        : session_(session), store_(store), window_(window)
    {
    }

    void savePicture(const Picture& picture);
    static void copyPicture(const Picture& picture);

    /// Asks for the file, and whether it is to have decimal commas.
    void saveRows();
    bool saveRowsTo(const QString& path, bool decimalComma);

    /// Asks for the file if `path` is empty, and then for its columns.
    void addData(std::size_t graph, QString path);

private:
    std::optional<std::pair<std::size_t, std::size_t>> askForColumns(const Table& table,
                                                                     const SignalSpec& signal) const;

    Session& session_;
    const DocumentStore& store_;
    QWidget* window_;
};

} // namespace timestep
