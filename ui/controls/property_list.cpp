#include "ui/controls/property_list.h"

#include "ui/controls/parameter_control.h"
#include "ui/theme/theme.h"
#include "ui/theme/widgets.h"
#include "workbench/text/text.h"

#include <QLabel>
#include <QVBoxLayout>

namespace timestep {

PropertyList::PropertyList(Session& session, QWidget* parent) : QWidget(parent), session_(session)
{
    (new QVBoxLayout(this))->setContentsMargins(0, 0, 0, 0);
    connect(&session, &Session::changed, this, &PropertyList::refresh);
    refresh();
}

void PropertyList::refresh()
{
    const Selection selection = session_.selection();
    std::vector<std::string> wanted{selection.title};
    for (const Property& property : selection.properties) {
        wanted.push_back(property.spec.key);
    }
    if (std::exchange(built_, wanted) != wanted) {
        rebuild(selection);
    }
    for (std::size_t i = 0; i < controls_.size(); ++i) {
        controls_[i]->showValue(selection.properties[i].value);
    }
}

void PropertyList::rebuild(const Selection& selection)
{
    for (ParameterControl* control : std::exchange(controls_, {})) {
        control->disconnect(this);
    }
    if (body_ != nullptr) {
        std::exchange(body_, nullptr)->deleteLater();
        layout()->itemAt(layout()->count() - 1)->widget()->hide();
    }
    setHidden(selection.properties.empty());
    if (isHidden()) {
        return;
    }
    body_ = new QWidget;
    auto* main = new QVBoxLayout(body_);
    auto* folded = new QWidget(body_);
    auto* rest = new QVBoxLayout(folded);
    main->addWidget(plainLabel(qt(selection.title), Type::Strong));
    for (std::size_t i = 0; i < selection.properties.size(); ++i) {
        const ParameterSpec& spec = selection.properties[i].spec;
        auto* control = controls_.emplace_back(new ParameterControl(spec, std::nullopt));
        (spec.folded ? rest : main)->addWidget(control);
        connect(control, &ParameterControl::released, this, [this] { session_.endGesture(); });
        connect(control, &ParameterControl::chosen, this, [this, i](const Value& value, bool ongoing) {
            const Property property = session_.selection().properties.at(i);
            session_.edit(
                tr("change of %1").arg(qt(property.spec.label).toLower()),
                [&](Document& document) { property.set(document, value); },
                ongoing ? qt(property.spec.key) : QString());
        });
    }
    auto* more = new FlatButton(FlatButton::Look::Link, tr("More about it"), body_);
    connect(more, &FlatButton::clicked, folded, [folded] { folded->setHidden(!folded->isHidden()); });
    more->setHidden(rest->isEmpty());
    folded->hide();
    main->addWidget(more);
    main->addWidget(folded);
    main->addWidget(headingLabel(tr("The whole scene")));
    for (QVBoxLayout* column : {main, rest}) {
        column->setContentsMargins(0, 0, 0, 0);
        column->setSpacing(gap - 2);
    }
    layout()->addWidget(body_);
}

} // namespace timestep
