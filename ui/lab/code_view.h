#pragma once

#include "ui/files/busy.h"
#include "ui/files/store.h"
#include "ui/model/session.h"

#include <QComboBox>
#include <QDialog>
#include <QPlainTextEdit>
#include <QPushButton>

namespace timestep {

/// The first lane as a whole program, which follows the controls, and the check of one's own against it.
class CodeView : public QDialog {
    Q_OBJECT

public:
    CodeView(Session& session, const Store& store, Busy& busy, QWidget* window);

    void check(const std::function<Table()>& read);

signals:
    void wantedAsMeasurements(const Table& table);

protected:
    void showEvent(QShowEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    QPushButton* addButton(QLayout& row, const QString& text, const std::function<void()>& act);
    void refresh();
    void save();
    void checkFile(const QString& path);

    Session& session_;
    const Store& store_;
    Busy& busy_;
    QComboBox* language_;
    QPlainTextEdit* code_;
    QPlainTextEdit* verdict_;
    QWidget* standIn_;
    QPushButton* asMeasurements_;
    std::vector<QWidget*> needingCode_;
    std::shared_ptr<std::optional<Table>> checked_;
};

} // namespace timestep
