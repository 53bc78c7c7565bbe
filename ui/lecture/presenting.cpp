#include "ui/lecture/presenting.h"

#include "ui/controls/lesson_header.h"
#include "ui/model/navigation.h"
#include "ui/theme/theme.h"
#include "ui/theme/widgets.h"
#include "workbench/document/setup.h"

#include <QEvent>
#include <QGuiApplication>
#include <QLabel>
#include <QScreen>

namespace timestep {

void beginLecture(Session& session)
{
    if (session.stops().isJustOpened) {
        goToStop(session, 0);
    } else if (session.isLikeItsStop()) {
        goToStop(session, session.stops().place);
    }
}

PresentHeader::PresentHeader(Session& session, InkLayer& ink) : session_(session)
{
    auto* tools = new QHBoxLayout(this);
    tools->setContentsMargins(0, 0, gap, 0);
    tools->setSpacing(2);
    tools->addStretch();
    for (const auto& [tool, icon, name] :
         {std::tuple{InkLayer::Tool::Pen, "pen", tr("Pen (M), and X to erase")},
          {InkLayer::Tool::Pointer, "pointer", tr("Pointer (L)")}}) {
        auto* button = new FlatButton(FlatButton::Look::Icon, icon);
        button->setObjectName(icon);
        button->setToolTip(name);
        button->setAccessibleName(name);
        button->setCheckable(true);
        connect(button, &FlatButton::clicked, &ink, [&ink, own = tool] { ink.toggle(own); });
        connect(&ink, &InkLayer::toolChanged, button,
                [&ink, button, own = tool] { button->setChecked(ink.tool() == own); });
        tools->addWidget(button);
    }
    addToolButtons(*tools, session);
    connect(&session, &Session::changed, this, &PresentHeader::refresh);
    refresh();
    for (const LiveStop& stop : session.desk().stops->all) {
        prepared_.emplace(stop.work, stop.work->document);
    }
}

/// So that a run-through does not move the stops away from the times at which they make their points.
void PresentHeader::rewindWatchedStops()
{
    for (const LiveStop& stop : session_.stops().all) {
        const auto before = prepared_.find(stop.work);
        if (before != prepared_.end() && before->second.experiment == stop.work->document.experiment) {
            stop.work->document.time = before->second.time;
            stop.work->document.phase = before->second.phase;
            if (stop.work == &session_.work()) {
                session_.player().pause();
                session_.player().start(stop.work->document);
            }
        }
    }
}

void PresentHeader::refresh()
{
    const StopList& stops = session_.stops();
    const LessonSpec& lesson = session_.lesson();
    const std::optional<std::size_t> preset = session_.work().preset;
    if (session_.isAtStop()) {
        title_ = qt(stops.all[stops.place].title);
        place_ = QStringLiteral("%1 / %2").arg(stops.place + 1).arg(stops.all.size());
    } else {
        title_ =
            preset ? tr("%1: %2").arg(qt(lesson.title), qt(lesson.presets[*preset].title)) : qt(lesson.title);
        title_ = preset && session_.work().isPresetChanged ? tr("%1 (changed)").arg(title_) : title_;
        place_ = preset && stops.empty()
                     ? QStringLiteral("%1 / %2").arg(*preset + 1).arg(lesson.presets.size())
                     : QString();
    }
    setAccessibleName(title_);
    update();
}

void PresentHeader::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    QRectF room = magnify(painter, *this);
    room.setLeft(2 * gap);
    room.setRight(layout()->itemAt(1)->geometry().left() / magnification() - gap);
    painter.setFont(typeface(Type::Body));
    painter.setPen(theme().muted);
    painter.drawText(room, Qt::AlignRight | Qt::AlignVCenter, place_);
    painter.setFont(typeface(Type::Title, title_));
    painter.setPen(theme().ink);
    painter.drawText(
        room, Qt::AlignVCenter,
        painter.fontMetrics().elidedText(title_, Qt::ElideRight, static_cast<int>(room.width()) - 7 * gap));
    setFixedHeight(qRound(29 * magnification()));
}

PresentedNote::PresentedNote(Session& session) : session_(session), note_(new NoteView(this))
{
    connect(&session, &Session::changed, this, &PresentedNote::refresh);
}

bool PresentedNote::event(QEvent* event)
{
    if (event->type() == QEvent::ParentChange && parentWidget() != nullptr) {
        parentWidget()->installEventFilter(this);
    } else if (event->type() == QEvent::Show || event->type() == QEvent::PaletteChange) {
        refresh();
    }
    return QWidget::event(event);
}

bool PresentedNote::eventFilter(QObject* /*watched*/, QEvent* event)
{
    if (event->type() == QEvent::Resize) {
        refresh();
    }
    return false;
}

std::vector<LegendItem> PresentedNote::legend() const
{
    std::vector<LegendItem> lanes;
    const Experiment& experiment = session_.experiment();
    for (std::size_t lane = 0; !experiment.hasLoneLane() && lane < experiment.lanes.size(); ++lane) {
        if (const LaneSetup& setup = experiment.lanes[lane]; !setup.hidden) {
            lanes.push_back({qt(experiment.laneName(lane)), theme().lanes[setup.colour], setup.colour});
        }
    }
    return lanes;
}

void PresentedNote::refresh()
{
    if (parentWidget() == nullptr) {
        return;
    }
    const StopList& stops = session_.stops();
    const QString text = session_.isAtStop() ? noteAndQuestion(stops.all[stops.place]).trimmed() : QString();
    const int margin = qRound(2 * gap * magnification()) - 4;
    const int across = parentWidget()->width() - 2 * margin;
    note_->showNote(text);
    note_->setGeometry(margin, 0, across, 0);
    note_->fitHeight(across, text.isEmpty() ? 0 : parentWidget()->height() * 2 / 5,
                     qRound(14 * magnification()));
    note_->setHidden(text.isEmpty());

    const double forLegend = heightPainted([&](QPainter& painter) {
        return paintLegend(painter, legend(), {0, 0, across / magnification(), 1});
    });
    setFixedHeight(note_->height() + qCeil(forLegend * magnification()));
    update();
}

void PresentedNote::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    paintLegend(
        painter, legend(),
        QRectF(magnify(painter, *this)).adjusted(2 * gap, note_->height() / magnification(), -2 * gap, 0));
}

QWidget* newSpeakerWindow(Session& session, QWidget* window)
{
    // It never takes the keys, so Page Down still turns the page.
    auto* speaker = new QWidget(window, Qt::Tool | Qt::WindowDoesNotAcceptFocus);
    speaker->setObjectName("speaker");
    speaker->setAttribute(Qt::WA_ShowWithoutActivating);
    speaker->setAttribute(Qt::WA_DeleteOnClose);
    speaker->setWindowTitle(PresentHeader::tr("Private notes"));
    QLabel* title = plainLabel({}, Type::Title);
    QLabel* next = plainLabel({}, Type::Body, QPalette::PlaceholderText);
    auto* note = new NoteView;
    note->setFont(scaledBy(note->font(), 1.4));
    auto* column = new QVBoxLayout(speaker);
    for (QWidget* part : std::initializer_list<QWidget*>{title, note, next}) {
        part->setMinimumWidth(gap);
        column->addWidget(part);
    }
    const auto refresh = [=, &session] {
        const StopList& stops = session.stops();
        const LiveStop stop = stops.empty() ? LiveStop{{session.lesson().title}} : stops.all[stops.place];
        title->setText(qt(stop.title));
        note->showNote(qt(stop.privateNote));
        next->setText(stops.place + 1 < stops.all.size()
                          ? PresentHeader::tr("Next: %1").arg(qt(stops.all[stops.place + 1].title))
                          : QString());
    };
    refresh();
    QObject::connect(&session, &Session::changed, speaker, refresh);
    speaker->resize(70 * gap, 50 * gap);
    for (const QScreen* screen : QGuiApplication::screens()) {
        if (screen != window->screen()) {
            speaker->move(screen->availableGeometry().center() - speaker->rect().center());
        }
    }
    speaker->show();
    return speaker;
}

} // namespace timestep
