#include "ui/lab/step_view.h"

#include "ui/files/exports.h"
#include "ui/lab/step_sheet.h"
#include "ui/theme/widgets.h"

#include <QApplication>
#include <QClipboard>
#include <QHBoxLayout>
#include <QPainter>

namespace timestep {

StepView::StepView(Session& session, Exports& exports) : session_(session), copying_(new QWidget(this))
{
    setAccessibleName(tr("This step"));
    auto* asText = new FlatButton(FlatButton::Look::Link, tr("Copy as text"));
    auto* asPicture = new FlatButton(FlatButton::Look::Link, tr("Copy as a picture"));
    asText->setObjectName("copy step");
    auto* row = new QHBoxLayout(copying_);
    row->setContentsMargins(gap + 4, gap, 0, 0);
    row->addWidget(asText);
    row->addWidget(asPicture);
    copying_->hide();
    connect(asText, &FlatButton::clicked, this,
            [this] { QApplication::clipboard()->setText(stepsAsText(*snapshot_)); });
    connect(asPicture, &FlatButton::clicked, this, [this, &exports] {
        exports.copyPicture({Picture::Of::Arithmetic, snapshot_});
    });
    connect(&session.player(), &Player::shown, this, &StepView::refresh);
}

void StepView::showEvent(QShowEvent* /*event*/)
{
    session_.player().setWantsArithmetic(true);
}

void StepView::hideEvent(QHideEvent* /*event*/)
{
    session_.player().setWantsArithmetic(false);
}

void StepView::refresh(const std::shared_ptr<const Snapshot>& latest)
{
    const bool hasSums = latest->request.wantsArithmetic && latest->lesson().lab;
    if (!isVisible() || (snapshot_ && !hasSums && !snapshot_->request.wantsArithmetic &&
                         &latest->lesson() == &snapshot_->lesson())) {
        return;
    }
    snapshot_ = latest;
    copying_->setVisible(hasSums && magnification() <= 1);
    setAccessibleDescription(hasSums ? stepsAsText(*latest) : QString());
    update();
}

void StepView::paintEvent(QPaintEvent* /*event*/)
{
    if (snapshot_) {
        QPainter painter(this);
        const int top = gap / 2 + (copying_->isHidden() ? 0 : qRound(copying_->height() / magnification()));
        const QRectF room = magnify(painter, *this).adjusted(2 * gap, top, -gap, 0);
        setMinimumHeight(qRound(magnification() * (top + paintSteps(painter, *snapshot_, room))));
    }
}

} // namespace timestep
