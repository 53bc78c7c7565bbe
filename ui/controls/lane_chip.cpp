#include "ui/controls/lane_chip.h"

#include "ui/theme/dialogs.h"
#include "ui/theme/glyphs.h"
#include "ui/theme/widgets.h"
#include "workbench/document/edits.h"

namespace timestep {
namespace {

constexpr int textLeft = 28;
constexpr int longestText = 260;

} // namespace

LaneChip::LaneChip(Session& session, std::size_t lane, QWidget* parent)
    : LiteralButton(parent), session_(session), lane_(lane),
      remove_(new FlatButton(FlatButton::Look::Icon, "close", this))
{
    setAttribute(Qt::WA_Hover);
    setCursor(Qt::PointingHandCursor);
    remove_->setFixedSize(20, 20);
    remove_->setToolTip(tr("Remove this lane"));
    remove_->setAccessibleName(remove_->toolTip());
    connect(remove_, &FlatButton::clicked, this, &LaneChip::remove);
    connect(this, &LaneChip::clicked, this,
            [this] { popUpMenu(this, [this](QMenu& menu) { fillMenu(menu); }); });
}

void LaneChip::refresh()
{
    setup_ = session_.experiment().lanes[lane_];
    setup_.overrides = session_.presentOverrides(lane_);
    name_ = qt(session_.experiment().laneName(lane_, session_.player().now())).simplified();
    // "Compare" already says what a lone number is of.
    const std::vector<std::string> keys = session_.experiment().comparedKeys();
    const bool isBareNumber = setup_.name.empty() && keys.size() == 1 && setup_.overrides.size() == 1 &&
                              session_.lesson().parameter(keys[0]).isNumber();
    setText(isBareNumber ? qt(session_.lesson().parameter(keys[0]).text(setup_.overrides.at(keys[0])))
                         : name_);
    setFont(typeface(Type::Body, name_));
    setAccessibleName(name_);
    setToolTip(plainTip(tr("%1: click to change, rename or hide it").arg(name_)));
    remove_->setVisible(session_.experiment().lanes.size() > 1);
    update();
}

QSize LaneChip::sizeHint() const
{
    return {textLeft + std::min(longestText, fontMetrics().horizontalAdvance(text())) +
                (remove_->isHidden() ? 14 : 28),
            28};
}

void LaneChip::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    const QColor colour = setup_.hidden ? theme().ghost : theme().lanes[setup_.colour];
    drawBox(painter, rect(), underMouse() || hasFocus() ? withAlpha(colour, 0.14) : QColor(), colour,
            height() / 2.0 - 0.5);
    drawMarker(painter, setup_.colour, {16, height() / 2.0}, 4.5, colour);
    QFont struck = font();
    struck.setStrikeOut(setup_.hidden);
    painter.setFont(struck);
    painter.setPen(setup_.hidden ? theme().muted : theme().ink);
    painter.drawText(rect().adjusted(textLeft, 0, 0, 0), Qt::AlignVCenter,
                     fontMetrics().elidedText(text(), Qt::ElideMiddle, longestText));
}

void LaneChip::resizeEvent(QResizeEvent* /*event*/)
{
    remove_->move(width() - 26, 4);
}

void LaneChip::fillMenu(QMenu& menu)
{
    for (const std::string& key : session_.experiment().comparedKeys()) {
        if (const ParameterSpec& spec = session_.lesson().parameter(key);
            spec.isChoice() || spec.isSwitch()) {
            addChoices(menu, spec);
            menu.addSeparator();
        }
    }
    menu.addAction(tr("Rename…"), this, &LaneChip::rename);
    menu.addAction(setup_.hidden ? tr("Show") : tr("Hide"), this, [this] {
        session_.edit(tr("hiding of a lane"), [this](Document& document) {
            document.experiment.lanes[lane_].hidden = !setup_.hidden;
        });
    });
    menu.addAction(tr("Remove"), this, &LaneChip::remove)->setEnabled(session_.experiment().lanes.size() > 1);
}

void LaneChip::addChoices(QMenu& menu, const ParameterSpec& spec)
{
    const Value present = session_.presentValues().with(setup_.overrides).at(spec.key);
    const auto offer = [&](const std::string& label, bool ticked, const Value& value) {
        addTick(menu, qt(label), ticked, [this, &spec, value] {
            session_.edit(tr("change of a lane"),
                          [&](Document& document) { setInLane(document, lane_, spec.key, value); });
        });
    };
    if (spec.isSwitch()) {
        offer(spec.label, std::get<bool>(present), !std::get<bool>(present));
    }
    for (const Choice& choice : spec.choices) {
        offer(choice.label, present == Value(choice.key), choice.key);
    }
}

void LaneChip::rename()
{
    const auto rename = [&session = session_, lane = lane_, old = name_](const QString& typed) {
        const QList<uint> characters = typed.simplified().toUcs4().mid(0, longestLaneName);
        const std::u32string name(characters.begin(), characters.end());
        if (typed != old) {
            session.edit(tr("renaming of a lane"), [&](Document& document) {
                document.experiment.lanes[lane].name = QString::fromStdU32String(name).toStdString();
            });
        }
    };
    askForText(window(), tr("Rename lane"), tr("Name (leave it empty to name the lane after its settings):"),
               name_, rename);
}

void LaneChip::remove()
{
    session_.edit(tr("removal of a lane"), [this](Document& document) { removeLane(document, lane_); });
}

} // namespace timestep
