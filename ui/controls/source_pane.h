#pragma once

#include "ui/model/session.h"

#include <QWidget>

namespace timestep {

class LinesEditor;

/// Beside the scene, the text that a lesson is made from.
class SourcePane : public QWidget {
    Q_OBJECT

public:
    SourcePane(Session& session, QWidget* parent);

    QSize sizeHint() const override;

private:
    void refresh();
    void take(const QString& text, bool isGood);

    Session& session_;
    LinesEditor* editor_ = nullptr;
};

} // namespace timestep
