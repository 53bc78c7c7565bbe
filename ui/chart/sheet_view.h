#pragma once

#include "ui/chart/chart.h"
#include "workbench/lesson/measurements.h"

#include <QWidget>

namespace timestep {

/// Shows still charts.
class SheetView : public QWidget {
public:
    void showSheet(Sheet sheet);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Sheet sheet_;
};

/// Dots, and their error bars if there are few enough to be seen.
void addMeasurements(Chart& chart, const Measurements& data);

} // namespace timestep
