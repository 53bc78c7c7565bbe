#pragma once

#include "ui/files/busy.h"
#include "ui/files/store.h"
#include "ui/model/session.h"

namespace timestep {

/// Open and Save, and the questions that keep work from being lost.
class FileActions : public QObject {
    Q_OBJECT

public:
    FileActions(Session& session, const Store& store, Busy& busy, QWidget* window);

    void open();
    void openFile(const QString& path, const Then& then = ignore);
    void openLink();
    /// To the set-up that is on show.
    void copyLink();
    /// Writes all the stops, and the detour that is on show, if there is one and it has changed.
    void save(const Then& then = ignore);
    /// Of the stops, if there are any, or else of the work on show.
    void saveAs(const Then& then = ignore);
    void saveTo(const QString& path, const Then& then = ignore);
    /// Offers to save work that is about to go.
    void mayDiscard(const std::vector<Saving>& work, const Then& then);
    void closeLecture();

private:
    static void ignore(bool /*isDone*/) {}

    Saving inHand();
    void askAboutDetour(const Then& then);
    void writeAll(std::vector<Saving> work, const Then& then);
    void write(const Saving& work, const Then& then);
    void askAboutChangedFile(const Saving& work, const Then& then);
    void writeElsewhere(const Saving& work, const Then& then);
    void store(const Saving& work, const QString& path, const Then& then);

    Session& session_;
    const Store& store_;
    Busy& busy_;
    QWidget* window_;
};

} // namespace timestep
