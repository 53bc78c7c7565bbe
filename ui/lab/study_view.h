#pragma once

#include "ui/lab/study_runner.h"
#include "ui/model/session.h"

#include <QWidget>

namespace timestep {

class FlatButton;

/// Shows the view's study, and runs it again when what it is of changes.
class StudyView : public QWidget {
    Q_OBJECT

public:
    explicit StudyView(Session& session);

    bool isBusy() const { return runner_.isBusy(); }
    const std::shared_ptr<const Findings>& findings() const { return findings_; }
    const std::vector<QRectF>& plots() const { return plots_; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    void refresh();
    void showProgress();
    /// The stability map under the pointer, if it has a dot to drag.
    std::optional<std::size_t> mapAt(QPointF pixel) const;

    Session& session_;
    StudyRunner runner_;
    std::optional<Document> asked_;
    std::shared_ptr<const Findings> findings_;
    QString message_;
    std::vector<QRectF> plots_;
    std::optional<std::size_t> dragged_;
    QTimer ticker_;
    FlatButton* stop_;
};

} // namespace timestep
