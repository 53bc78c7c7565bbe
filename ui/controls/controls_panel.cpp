#include "ui/controls/controls_panel.h"

#include "ui/controls/parameter_list.h"
#include "ui/controls/property_list.h"
#include "ui/guide/predict_card.h"
#include "ui/model/navigation.h"
#include "ui/theme/widgets.h"

#include <QCheckBox>
#include <QComboBox>
#include <QGridLayout>

namespace timestep {
void showLayer(Session& session, Layer layer, bool shown)
{
    session.edit(ControlsPanel::tr("change of view"), [&](Document& document) {
        if (shown) {
            document.view.layers.insert(layer);
        } else {
            document.view.layers.erase(layer);
        }
        if (layer == Layer::Ruler) { // it comes back in sight
            document.view.ruler.reset();
        }
    });
}

ControlsPanel::ControlsPanel(Session& session) : session_(session), presets_(new QComboBox)
{
    setFrameShape(QFrame::NoFrame);
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFocusPolicy(Qt::NoFocus);
    presets_->setObjectName("presets");
    presets_->setAccessibleName(tr("Preset"));
    presets_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    presets_->setMaxVisibleItems(20);

    auto* body = new QWidget;
    body->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* layout = new QVBoxLayout(body);
    layout->setContentsMargins(2 * gap, gap + gap / 2, 2 * gap, gap + gap / 2);
    layout->setSpacing(gap + gap / 2);
    layout->addWidget(presets_);
    layout->addWidget(new PropertyList(session, body));
    layout->addWidget(new ParameterList(session));
    layout->addLayout(makeLayerSwitches(body));
    layout->addStretch();
    layout->addWidget(new PredictCard(session, body));
    setWidget(body);

    connect(presets_, &QComboBox::activated, this, [this](int index) { loadPreset(session_, index); });
    connect(&session, &Session::changed, this, &ControlsPanel::refresh);
    refresh();
}

QLayout* ControlsPanel::makeLayerSwitches(QWidget* body)
{
    auto* grid = layerGrid_ = new QGridLayout;
    grid->setSpacing(gap / 2);

    grid->addWidget(headingLabel(tr("Show")), 0, 0);
    for (const LayerName& name : layerNames()) {
        if (name.isTool) {
            continue;
        }
        auto* box = new QCheckBox(qt(name.label));
        box->setObjectName(qt(name.key));
        box->setParent(body);
        layers_[name.layer] = box;
        connect(box, &QCheckBox::clicked, this,
                [this, layer = name.layer](bool on) { showLayer(session_, layer, on); });
    }
    return grid;
}

void ControlsPanel::refresh()
{
    if (std::exchange(lesson_, &session_.lesson()) != &session_.lesson()) {
        int position = 0;
        for (const auto& [layer, box] : layers_) {
            layerGrid_->removeWidget(box);
            box->setHidden(!lesson_->offers(layer));
            if (!box->isHidden()) {
                layerGrid_->addWidget(box, 1 + position / 2, position % 2);
                ++position;
            }
        }
        presets_->clear();
        for (const Preset& preset : lesson_->presets) {
            presets_->addItem(qt(preset.title));
        }
    }
    const Work& work = session_.work();
    presets_->setPlaceholderText(work.preset ? tr("Changed: %1").arg(qt(lesson_->presets[*work.preset].title))
                                             : tr("Your own set-up"));
    presets_->setCurrentIndex(work.preset && !work.isPresetChanged ? static_cast<int>(*work.preset) : -1);
    presets_->update();
    for (const auto& [layer, box] : layers_) {
        box->setChecked(session_.view().shows(layer));
    }
}

} // namespace timestep
