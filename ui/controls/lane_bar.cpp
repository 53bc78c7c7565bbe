#include "ui/controls/lane_bar.h"

#include "ui/theme/widgets.h"
#include "workbench/document/edits.h"

namespace timestep {

LaneBar::LaneBar(Session& session, bool isInTitle)
    : session_(session), isInTitle_(isInTitle),
      label_(plainLabel(tr("Compare"), Type::Body, QPalette::PlaceholderText)),
      compare_(new FlatButton(FlatButton::Look::Field, {}, this)),
      add_(new FlatButton(FlatButton::Look::Link, tr("+ Add lane"), this))
{
    label_->setParent(this);
    compare_->setObjectName("compare");
    compare_->setToolTip(tr("Choose what the lanes differ in"));
    add_->setObjectName("add lane");
    connect(compare_, &FlatButton::clicked, this,
            [this] { popUpMenu(compare_, [this](QMenu& menu) { fillCompareMenu(menu); }); });
    connect(add_, &FlatButton::clicked, this, &LaneBar::addLane);
    // In a game a lane's own values, and so its name, can differ along the timeline.
    connect(&session, &Session::presentChanged, this, &LaneBar::refresh);
    refresh();
}

void LaneBar::addLane()
{
    session_.edit(tr("adding of a lane"), timestep::addLane);
}

void LaneBar::refresh()
{
    const Experiment& experiment = session_.experiment();
    const std::size_t wanted = isInTitle_ || experiment.hasLoneLane() ? 0 : experiment.lanes.size();
    while (chips_.size() > wanted) {
        chips_.back()->hide();
        chips_.back()->deleteLater();
        chips_.pop_back();
    }
    while (chips_.size() < wanted) {
        QWidget* before = chips_.empty() ? static_cast<QWidget*>(compare_) : chips_.back();
        chips_.push_back(new LaneChip(session_, chips_.size(), this));
        chips_.back()->show();
        setTabOrder(before, chips_.back());
    }
    for (LaneChip* chip : chips_) {
        chip->refresh();
    }
    const std::vector<std::string> keys = experiment.comparedKeys();
    const QString first = isInTitle_     ? tr("Compare")
                          : keys.empty() ? tr("Nothing")
                                         : qt(session_.lesson().parameter(keys[0]).label);
    compare_->setText(keys.size() > 1 ? tr("%1 + %2").arg(first).arg(keys.size() - 1) : first);
    const bool isInUse = isInTitle_ == experiment.hasLoneLane();
    label_->setVisible(isInUse && !isInTitle_);
    compare_->setVisible(isInUse);
    add_->setVisible(isInUse && experiment.lanes.size() < mostLanes);
    flow();
}

void LaneBar::flow()
{
    const int left = isInTitle_ ? 0 : 2 * gap;
    constexpr int rowHeight = 28;
    std::vector<QWidget*> items{label_, compare_};
    items.insert(items.end(), chips_.begin(), chips_.end());
    items.push_back(add_);
    std::erase_if(items, [](const QWidget* item) { return item->isHidden(); });
    QPoint at(left, 0);
    for (QWidget* item : items) {
        const QSize size = item->sizeHint();
        if (!isInTitle_ && at.x() > left && at.x() + size.width() > width() - gap) {
            at = {left, at.y() + rowHeight + gap / 2};
        }
        item->setGeometry(QRect(at + QPoint(0, (rowHeight - size.height()) / 2), size));
        at.rx() += size.width() + gap - 2;
    }
    if (isInTitle_) {
        setFixedSize(at.x(), rowHeight);
    } else {
        setFixedHeight(items.empty() ? 0 : at.y() + rowHeight + gap / 2);
    }
}

void LaneBar::fillCompareMenu(QMenu& menu)
{
    const std::vector<std::string> keys = session_.experiment().comparedKeys();
    auto* also = new QMenu(tr("Also differ in"), &menu);
    for (const ParameterSpec& spec : session_.lesson().parameters) {
        if ((spec.watches && !spec.isText()) || session_.lesson().isSource(spec.key) ||
            (std::ranges::count(keys, spec.key) == 0 && !session_.matters(spec.matters))) {
            continue;
        }
        const bool compared = std::ranges::count(keys, spec.key) > 0;
        const auto edit = [this](const Session::Change& change) {
            return [this, change] { session_.edit(tr("change of comparison"), change); };
        };
        addTick(menu, qt(spec.label), compared, edit([&spec, keys](Document& document) {
                    if (keys != std::vector{spec.key}) {
                        compareBy(document, spec.key, false);
                    }
                }));
        addTick(*also, qt(spec.label), compared, edit([&spec, compared](Document& document) {
            compared ? stopComparing(document, spec.key) : compareBy(document, spec.key, true);
        }));
    }
    menu.addSeparator();
    menu.addMenu(also);
}

void LaneBar::resizeEvent(QResizeEvent* /*event*/)
{
    flow();
}

} // namespace timestep
