#include "ui/controls/tool_bar.h"

#include "ui/theme/glyphs.h"
#include "ui/theme/theme.h"
#include "ui/theme/widgets.h"
#include "workbench/document/edits.h"

#include <QGridLayout>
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

void ToolBar::setPresented(bool on)
{
    isPresented_ = on;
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
        wrap();
        update();
    }
    setHidden(groups_.empty() || (isPresented_ && session_.isAtStop() && session_.lesson().editor));
    for (const Segment& segment : segments_) {
        segment.button->setChecked(session_.experiment().parameters.at(segment.key) == segment.choice);
    }
}

void ToolBar::addGroup(const ParameterSpec& spec)
{
    auto* group = new QWidget;
    group->setAccessibleName(qt(spec.label));
    auto* row = new QGridLayout(group);
    row->setContentsMargins(0, 0, 0, 0);
    row->setSpacing(0);
    for (const Choice& choice : spec.choices) {
        auto* button = new FlatButton(FlatButton::Look::Segment, qt(choice.label));
        button->setObjectName(qt(spec.key + "=" + choice.key));
        button->setToolTip(plainTip(qt(choice.help.empty() ? spec.help : choice.help)));
        button->setCheckable(true);
        button->setAutoExclusive(true);
        row->addWidget(button, 0, row->count());
        segments_.push_back({button, spec.key, choice.key});
        connect(button, &FlatButton::clicked, this, [this, changes = Parameters{{spec.key, choice.key}}] {
            session_.edit(tr("change of view"), [&](Document& document) { setShared(document, changes); });
        });
    }
    static_cast<QHBoxLayout*>(layout())->insertWidget(static_cast<int>(groups_.size()), group);
    groups_.push_back(group);
}

void ToolBar::wrap()
{
    int needed = gap + 2 * gap * static_cast<int>(groups_.size());
    for (const Segment& segment : segments_) {
        needed += segment.button->sizeHint().width();
    }
    for (const QWidget* group : groups_) {
        const QList<QWidget*> buttons = group->findChildren<QWidget*>();
        const auto count = static_cast<int>(buttons.size());
        const int columns = needed > width() ? (count + 1) / 2 : count;
        auto* grid = static_cast<QGridLayout*>(group->layout());
        for (int i = 0; i < count; ++i) {
            grid->removeWidget(buttons[i]);
            grid->addWidget(buttons[i], i / columns, i % columns);
        }
    }
}

void ToolBar::resizeEvent(QResizeEvent* /*event*/)
{
    wrap();
}

void ToolBar::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    for (const QWidget* group : groups_) {
        drawBox(painter, group->geometry(), theme().panel, theme().border, cornerRadius);
    }
}

} // namespace timestep
