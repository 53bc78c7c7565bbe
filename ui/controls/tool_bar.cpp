#include "ui/controls/tool_bar.h"

#include "ui/theme/glyphs.h"
#include "ui/theme/theme.h"
#include "ui/theme/widgets.h"
#include "workbench/document/edits.h"

#include <QHBoxLayout>
#include <QPainter>

namespace timestep {

ToolBar::ToolBar(Session& session, QWidget* parent) : QWidget(parent), session_(session)
{
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(2 * gap, 0, gap, gap / 2);
    row->setSpacing(2 * gap);
    row->addStretch();
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(&session, &Session::changed, this, &ToolBar::refresh);
    refresh();
}

void ToolBar::refresh()
{
    if (std::exchange(lesson_, session_.lesson().key) != session_.lesson().key) {
        qDeleteAll(std::exchange(groups_, {}));
        segments_.clear();
        for (const ParameterSpec& spec : session_.lesson().parameters) {
            if (spec.onToolbar) {
                addGroup(spec);
            }
        }
        setHidden(groups_.empty());
        update();
    }
    for (const Segment& segment : segments_) {
        segment.button->setChecked(session_.experiment().parameters.at(segment.key) == segment.choice);
    }
}

void ToolBar::addGroup(const ParameterSpec& spec)
{
    auto* group = new QWidget;
    group->setAccessibleName(qt(spec.label));
    auto* row = new QHBoxLayout(group);
    row->setContentsMargins(0, 0, 0, 0);
    row->setSpacing(0);
    for (const Choice& choice : spec.choices) {
        auto* button = new FlatButton(FlatButton::Look::Segment, qt(choice.label));
        button->setObjectName(qt(spec.key + "=" + choice.key));
        button->setToolTip(plainTip(qt(choice.help.empty() ? spec.help : choice.help)));
        button->setCheckable(true);
        button->setAutoExclusive(true);
        row->addWidget(button);
        segments_.push_back({button, spec.key, choice.key});
        connect(button, &FlatButton::clicked, this, [this, changes = Parameters{{spec.key, choice.key}}] {
            session_.edit(tr("change of view"), [&](Document& document) { setShared(document, changes); });
        });
    }
    static_cast<QHBoxLayout*>(layout())->insertWidget(static_cast<int>(groups_.size()), group);
    groups_.push_back(group);
}

void ToolBar::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    for (const QWidget* group : groups_) {
        drawBox(painter, group->geometry(), theme().panel, theme().border, cornerRadius);
    }
}

} // namespace timestep
