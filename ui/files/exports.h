#pragma once

#include "ui/export/picture.h"
#include "ui/export/recorder.h"
#include "ui/files/busy.h"
#include "ui/files/store.h"
#include "ui/lab/code_view.h"
#include "ui/model/session.h"

#include <QPointer>
#include <QWidget>

namespace timestep {

/// Pictures and numbers out of the window, and measurements into it.
class Exports : public QObject {
    Q_OBJECT

public:
    Exports(Session& session, const Store& store, Busy& busy, QWidget* window)
        : session_(session), store_(store), busy_(busy), window_(window)
    {
    }

    /// Asks for its format, and then for the file.
    void savePicture(const Picture& picture);
    /// In the format that was last chosen.
    void copyPicture(Picture picture) const;
    /// Asks what to record, and where.
    void record();

    /// Asks for the name of whoever answered, and for the file. It has every stop, or if there are none, the
    /// work on show.
    void saveReport();
    void saveReportTo(const QString& path);

    /// Asks for the file. It has every stop, with no private note or answer.
    void saveForStudents();
    void saveForStudentsTo(const QString& path);

    /// Asks for the file, and whether it is to have decimal commas.
    void saveRows();
    void saveRowsTo(const QString& path, bool decimalComma);

    /// Asks for the file if `path` is empty, and then for its columns.
    void addData(std::size_t graph, const QString& path);
    /// The same for cells that were copied from a spreadsheet.
    void pasteData(std::size_t graph);
    void askToFit();

    /// A table that was dropped on the window: measurements, unless it is plainly a program's printout.
    void takeTable(const QString& path);

    /// Opens the Code view, if it is not open, and returns it.
    CodeView* showCode();

private:
    void askWhereToSavePicture(const Picture& picture);

    /// `Maker` is a `Recorder` or a `Report`.
    template <class Maker>
    void make(const QString& path, const std::shared_ptr<Maker>& maker, const Busy::Words& words);
    void readData(std::size_t graph, const std::function<Table()>& read);

    Session& session_;
    const Store& store_;
    Busy& busy_;
    QWidget* window_;
    QPointer<CodeView> code_;
    QString author_; ///< of a report
    PictureFormat format_;
    PictureFormat recordingFormat_{.size = Recorder::usualSize, .hasCaption = false};
};

} // namespace timestep
