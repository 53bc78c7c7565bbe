#include "ui/scene/event_table.h"

#include "ui/theme/glyphs.h"
#include "ui/theme/theme.h"
#include "workbench/text/write_number.h"

#include <QEvent>
#include <QHeaderView>
#include <QPainter>
#include <QVBoxLayout>

namespace timestep {

namespace {

double tableScale()
{
    return std::min(magnification(), controlScale());
}

QIcon markerIcon(std::size_t colour)
{
    QPixmap pixmap(24, 24);
    pixmap.fill(Qt::transparent);
    QPainter painter(&pixmap);
    drawMarker(painter, colour, {12, 12}, 9, theme().lanes[colour]);
    painter.end();
    return {pixmap};
}

QStringList cellsOf(const NamedEvent& event)
{
    const QString time = qt(fixedText(event.t, 3));
    const QString lost =
        qt(std::abs(event.energyLost) < 1 ? fixedText(event.energyLost, 3) : numberText(event.energyLost, 3));
    if (event.type != Event::Type::Impact) {
        return {time,
                event.type == Event::Type::Collapse ? EventTable::tr("jammed")
                : event.type == Event::Type::Stop   ? EventTable::tr("%1 stopped").arg(qt(event.nameA))
                : event.type == Event::Type::Crowd  ? EventTable::tr("crowded")
                                                    : EventTable::tr("out of time"),
                "", "", lost};
    }
    return {time, qt(event.nameA + ", " + event.nameB),
            qt(fixedText(event.speed, event.speed < 1     ? 3
                                      : event.speed < 100 ? 2
                                                          : 0)),
            event.stuck ? EventTable::tr("stuck") : qt(numberText(event.restitution, 2)), lost};
}

} // namespace

EventTable::EventTable(Session& session, QWidget* parent) : QWidget(parent), session_(session)
{
    (new QVBoxLayout(this))->setContentsMargins(0, 0, gap, 0);
    hide();
    connect(&session.player(), &Player::shown, this, &EventTable::refresh);
}

void EventTable::refresh(const std::shared_ptr<const Snapshot>& shown)
{
    constexpr int calmInterval = 150; // ms between changes, while playing
    const Snapshot& snapshot = *shown;
    setVisible(snapshot.request.view.shows(Layer::Events));
    if (isHidden() ||
        (table_ != nullptr && session_.player().isPlaying() && sinceFilled_.elapsed() < calmInterval)) {
        return;
    }
    std::vector<Entry> entries;
    for (const LaneShot& lane : snapshot.lanes) {
        for (const NamedEvent& event : lane.events) {
            entries.push_back(
                {lane.colour, timeOf(event.step, snapshot.experiment().laneStep(lane.index)), &event});
        }
    }
    std::ranges::stable_sort(entries, {}, [](const Entry& entry) { return entry.event->t; });
    decltype(listed_) wanted;
    for (const Entry& entry : entries) {
        wanted.emplace_back(entry.colour, entry.event->t, entry.event->impulse);
    }
    if (std::exchange(listed_, wanted) != wanted || table_ == nullptr) {
        fill(entries);
    }
    const auto past = static_cast<int>(std::ranges::count_if(
        entries, [&](const Entry& entry) { return entry.stepTime <= snapshot.clock + 1e-12; }));
    const QSignalBlocker quiet(table_);
    table_->setCurrentItem(table_->topLevelItem(past - 1));
    sinceFilled_.start();
}

QSize EventTable::sizeHint() const
{
    return QSize(330, 100) * tableScale();
}

void EventTable::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange && table_ != nullptr) {
        fitToMagnification();
    }
}

void EventTable::fitToMagnification()
{
    table_->setFont(shaped(scaledBy(typeface(Type::Small), tableScale())));
    table_->header()->setFont(scaledBy(typeface(Type::Heading), tableScale()));
    table_->setIconSize(QSize(11, 11) * tableScale());
    for (int column = 0; const int width : {62, 92, 46, 44, 50}) {
        table_->setColumnWidth(column++, static_cast<int>(width * tableScale()));
    }
}

void EventTable::fill(const std::vector<Entry>& entries)
{
    if (table_ == nullptr) { // most lessons never need it
        table_ = new QTreeWidget;
        table_->setAccessibleName(tr("Impacts"));
        table_->setHeaderLabels({tr("t (s)"), tr("bodies"), tr("m/s"), tr("e"), tr("lost (J)")});
        table_->setRootIsDecorated(false);
        table_->setUniformRowHeights(true);
        table_->setFrameShape(QFrame::NoFrame);
        table_->header()->setMinimumSectionSize(0);
        fitToMagnification();
        layout()->addWidget(table_);
        const auto go = [this](QTreeWidgetItem* item) {
            const double t = item->data(0, Qt::UserRole).toDouble();
            session_.player().pause();
            session_.player().seek(t);
        };
        connect(table_, &QTreeWidget::itemClicked, this, go);
        connect(table_, &QTreeWidget::itemActivated, this, go);
    }
    std::map<std::size_t, QIcon> icons;
    QList<QTreeWidgetItem*> items;
    for (const Entry& entry : entries) {
        items << new QTreeWidgetItem(cellsOf(*entry.event));
        items.last()->setIcon(0, icons.contains(entry.colour)
                                     ? icons[entry.colour]
                                     : icons[entry.colour] = markerIcon(entry.colour));
        items.last()->setData(0, Qt::UserRole, entry.stepTime);
    }
    table_->clear();
    table_->addTopLevelItems(items);
}

} // namespace timestep
