#pragma once

#include "ui/model/session.h"

#include <QScrollArea>

class QCheckBox;
class QComboBox;
class QGridLayout;

namespace timestep {

/// Switches a layer of the view, as an edit.
void showLayer(Session& session, Layer layer, bool shown);

/// The presets, the parameters, what to show, and a question from the guide.
class ControlsPanel : public QScrollArea {
    Q_OBJECT

public:
    explicit ControlsPanel(Session& session);

private:
    QLayout* makeLayerSwitches(QWidget* body);
    void refresh();

    Session& session_;
    const LessonSpec* lesson_ = nullptr;
    QComboBox* presets_;
    QGridLayout* layerGrid_ = nullptr;
    std::map<Layer, QCheckBox*> layers_;
};

} // namespace timestep
