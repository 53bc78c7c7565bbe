#pragma once

#include "ui/model/session.h"
#include "ui/theme/widgets.h"

namespace timestep {

/// A lane's colour, marker and name. A click offers its choices, and to rename, hide or remove it.
class LaneChip : public LiteralButton {
    Q_OBJECT

public:
    LaneChip(Session& session, std::size_t lane, QWidget* parent);

    void refresh();
    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void fillMenu(QMenu& menu);
    void addChoices(QMenu& menu, const ParameterSpec& spec);
    void rename();
    void remove();

    Session& session_;
    std::size_t lane_;
    LaneSetup setup_;
    QString name_;
    FlatButton* remove_;
};

} // namespace timestep
