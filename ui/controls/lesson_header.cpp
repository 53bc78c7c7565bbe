#include "ui/controls/lesson_header.h"

#include "ui/controls/controls_panel.h"
#include "ui/theme/glyphs.h"
#include "ui/theme/widgets.h"

#include <QHBoxLayout>

namespace timestep {

namespace {

/// With stops, it says whether a change would be to one of them.
QString headlineOf(const Session& session)
{
    const StopList& stops = session.stops();
    if (stops.empty()) {
        return qt(session.lesson().summary);
    }
    return (session.isAtStop() ? LessonHeader::tr("Stop %1 of %2: %3")
                               : LessonHeader::tr("A detour from stop %1 of %2: %3"))
        .arg(QString::number(stops.place + 1), QString::number(stops.all.size()),
             qt(stops.all[stops.place].title));
}

} // namespace

void splitLanes(Session& session, bool split)
{
    session.edit(LessonHeader::tr("change of view"),
                 [&](Document& document) { document.view.split = split; });
}

void addToolButtons(QBoxLayout& row, Session& session)
{
    for (const LayerName& name : layerNames()) {
        if (!name.isTool) {
            continue;
        }
        auto* button = new FlatButton(FlatButton::Look::Icon, qt(name.key));
        button->setObjectName(qt(name.key));
        button->setToolTip(qt(name.label));
        button->setAccessibleName(qt(name.label));
        button->setCheckable(true);
        const auto tick = [&session, button, &name] { button->setChecked(session.view().shows(name.layer)); };
        tick();
        QObject::connect(&session, &Session::changed, button, tick);
        QObject::connect(button, &FlatButton::clicked, &session,
                         [&session, &name](bool on) { showLayer(session, name.layer, on); });
        row.addWidget(button);
    }
}

LessonHeader::LessonHeader(Session& session, QAction* foldLessons)
    : session_(session), title_(new QWidget), segments_(new QWidget)
{
    auto* fold = new FlatButton(FlatButton::Look::Icon, "sidebar");
    fold->standFor(foldLessons);
    auto* choices = new QHBoxLayout(segments_);
    choices->setContentsMargins(0, 0, 0, 0);
    choices->setSpacing(0);
    for (const bool split : {false, true}) {
        auto* button = new FlatButton(FlatButton::Look::Segment, split ? tr("Split") : tr("Overlay"));
        button->setCheckable(true);
        button->setAutoExclusive(true);
        choices->addWidget(button);
        const auto tick = [this, button, split] { button->setChecked(session_.view().split == split); };
        tick();
        connect(&session, &Session::changed, button, tick);
        connect(button, &FlatButton::clicked, this, [this, split] { splitLanes(session_, split); });
    }

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(2 * gap + 1, gap + 2, 2 * gap, gap);
    row->setSpacing(gap / 2);
    row->addWidget(fold);
    row->addWidget(title_, 1);
    addToolButtons(*row, session);
    row->addWidget(segments_, 0, Qt::AlignVCenter);
    connect(&session, &Session::changed, this, [this] {
        if (const QString tip = plainTip(headlineOf(session_)); tip != title_->toolTip()) {
            title_->setToolTip(tip);
            update();
        }
    });
}

void LessonHeader::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    drawBox(painter, segments_->geometry(), theme().panel, theme().border, cornerRadius);

    const QString title = qt(session_.lesson().title);
    const int baseline = title_->geometry().center().y() + gap;
    painter.setFont(typeface(Type::Title));
    painter.setPen(theme().ink);
    painter.drawText(title_->x(), baseline, title);
    const int indent = painter.fontMetrics().horizontalAdvance(title) + gap + gap / 2;
    painter.setFont(typeface(Type::Body));
    painter.setPen(theme().muted);
    const QString summary = headlineOf(session_);
    const QRect room = title_->geometry().adjusted(indent, 0, 0, 0);
    if (painter.fontMetrics().horizontalAdvance(summary) <= room.width()) {
        painter.drawText(room.x(), baseline, summary);
    } else { // on two lines
        painter.setFont(typeface(Type::Small));
        painter.drawText(
            room, Qt::AlignVCenter | Qt::TextWordWrap,
            painter.fontMetrics().elidedText(summary, Qt::ElideRight, 2 * room.width() - 8 * gap));
    }
}

} // namespace timestep
