#pragma once

#include "ui/model/session.h"

#include <QWidget>

namespace timestep {

class FlatButton;

/// Rows of buttons over the scene, for the choices that a lesson wants at hand: the pointer's tool, the look.
class ToolBar : public QWidget {
    Q_OBJECT

public:
    ToolBar(Session& session, QWidget* parent);

    /// A stop's scene is already built, so it is presented without the editor's tools.
    void setPresented(bool on);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    struct Segment {
        FlatButton* button;
        std::string key;
        Value choice;
    };

    void refresh();
    /// Into two rows, if one would not fit.
    void wrap();
    void addGroup(const ParameterSpec& spec);

    Session& session_;
    bool isPresented_ = false;
    std::string lesson_;
    std::vector<QWidget*> groups_;
    std::vector<Segment> segments_;
};

} // namespace timestep
