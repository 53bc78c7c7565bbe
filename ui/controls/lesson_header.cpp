#include "ui/controls/lesson_header.h"

#include "ui/controls/controls_panel.h"
#include "ui/controls/lane_bar.h"
#include "ui/controls/lesson_list.h"
#include "ui/theme/glyphs.h"
#include "ui/theme/widgets.h"
#include "ui/workspace.h"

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
            : session.isLikeItsStop()
                ? LessonHeader::tr("Kept as stop %1 of %2: %3. Go on to prepare the next.")
                : LessonHeader::tr("In no stop. Ctrl+B adds it after stop %1 of %2: %3"))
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

LessonHeader::LessonHeader(const Catalogue& lessons, Session& session)
    : session_(session), headline_(new QWidget), segments_(new QWidget)
{
    auto* title = new FlatButton(FlatButton::Look::Heading, {});
    title->setObjectName("lessons");
    title->setToolTip(tr("Choose a lesson"));
    connect(title, &FlatButton::clicked, this, [this, title, &lessons] {
        popUpMenu(title, [&](QMenu& menu) { fillLessonMenu(menu, lessons, session_); });
    });
    auto* arrange = new FlatButton(FlatButton::Look::Icon, "arrange");
    arrange->setObjectName("arrange");
    arrange->setAccessibleName(tr("Arrange the scene and the graphs"));
    arrange->setToolTip(arrange->accessibleName());
    connect(arrange, &FlatButton::clicked, this, [this, arrange] {
        popUpMenu(arrange, [this](QMenu& menu) { fillArrangementMenu(menu, session_); });
    });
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
    row->setContentsMargins(gap + 4, gap / 2, gap, gap / 2);
    row->setSpacing(gap / 2);
    row->addWidget(title);
    row->addWidget(headline_, 1);
    row->addWidget(new LaneBar(session, true));
    addToolButtons(*row, session);
    row->addWidget(arrange);
    row->addWidget(segments_, 0, Qt::AlignVCenter);
    const auto refresh = [this, title] {
        title->setText(qt(session_.lesson().title));
        segments_->setHidden(session_.experiment().lanes.size() < 2);
        if (const QString tip = plainTip(headlineOf(session_)); tip != headline_->toolTip()) {
            headline_->setToolTip(tip);
            update();
        }
    };
    refresh();
    connect(&session, &Session::changed, this, refresh);
}

void LessonHeader::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    if (!segments_->isHidden()) {
        drawBox(painter, segments_->geometry(), theme().panel, theme().border, cornerRadius);
    }
    const int baseline = headline_->geometry().center().y() + gap - 1;
    painter.setFont(typeface(Type::Body));
    painter.setPen(theme().muted);
    const QString summary = headlineOf(session_);
    const QRect room = headline_->geometry().adjusted(gap / 2, 0, -gap / 2, 0);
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
