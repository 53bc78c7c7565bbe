#pragma once

#include "workbench/lesson/parameters.h"
#include "workbench/lesson/view.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QGridLayout;
class QLabel;
class QLineEdit;

namespace timestep {

class FlatButton;
class LinesEditor;
class Slider;

/// The sign beside a control that starts the run again.
class RestartMark : public QWidget {
public:
    RestartMark();

protected:
    void paintEvent(QPaintEvent* event) override;
};

/// The control for one parameter, made from its declaration: for all lanes, or as one row for one lane.
class ParameterControl : public QWidget {
    Q_OBJECT

public:
    ParameterControl(const ParameterSpec& spec, std::optional<std::size_t> laneColour);

    /// Shows `value`, or its draft, but never over what is being typed.
    void showValue(const Value& value, const Drafts& drafts = {});
    void enlarge(double factor);

signals:
    /// `ongoing` while a slider is held.
    void chosen(const timestep::Value& value, bool ongoing);
    void released();
    void drafted(const QString& text);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void buildNumber(QGridLayout& grid);
    void buildChoice(QGridLayout& grid);
    void buildSwitch(QGridLayout& grid);
    void buildText(QGridLayout& grid);
    void makeField();
    QLayout* marked(QWidget* name) const;
    void addLabel(QGridLayout& grid);
    void acceptTyped();
    void discardTyped();
    void tintSlider();

    ParameterSpec spec_;
    std::optional<std::size_t> laneColour_;
    std::optional<Value> value_;
    std::vector<double> stops_;
    FlatButton* reset_ = nullptr;
    Slider* slider_ = nullptr;
    QLineEdit* field_ = nullptr;
    QLabel* refusal_ = nullptr;
    QComboBox* choices_ = nullptr;
    QCheckBox* switch_ = nullptr;
    LinesEditor* lines_ = nullptr;
};

} // namespace timestep
