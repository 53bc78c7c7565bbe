#pragma once

#include "ui/model/session.h"

#include <QWidget>

namespace timestep {

class Exports;

/// Each lane's coming step: its rule, its numbers, and its slopes beside the true motion.
class StepView : public QWidget {
    Q_OBJECT

public:
    StepView(Session& session, Exports& exports);

protected:
    void paintEvent(QPaintEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void refresh(const std::shared_ptr<const Snapshot>& latest);

    Session& session_;
    std::shared_ptr<const Snapshot> snapshot_;
    QWidget* copying_;
};

} // namespace timestep
