#pragma once

#include "ui/model/session.h"

#include <QWidget>

namespace timestep {

class ParameterControl;

/// Controls for whatever is selected in a scene.
class PropertyList : public QWidget {
    Q_OBJECT

public:
    PropertyList(Session& session, QWidget* parent);

private:
    void refresh();
    void rebuild(const Selection& selection);

    Session& session_;
    std::vector<std::string> built_; ///< the title, and each property's key
    QWidget* body_ = nullptr;
    std::vector<ParameterControl*> controls_;
};

} // namespace timestep
