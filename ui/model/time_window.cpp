#include "ui/model/time_window.h"

#include "workbench/lesson/view.h"
#include "workbench/text/round.h"

namespace timestep {

void TimeWindow::follow(double clock)
{
    if (range_.contains(clock)) {
        return;
    }
    const double size = std::max(zoomed_ ? range_.size() : 2 * span_, clock * 1e-9);
    const double low = std::max(0.0, (std::ceil(clock / (size / 2)) - 2) * (size / 2));
    range_ = {low, low + size};
}

void TimeWindow::fallBack(double wanted, double end)
{
    range_ = wanted > end && !zoomed_ ? Interval{0, span_} : range_;
    follow(end);
}

void TimeWindow::zoom(bool in, double anchor)
{
    const double wanted = roundUp(range_.size() * (in ? 0.39 : 1.5));
    const double size = View::spanLimits.clamp(std::max(wanted, anchor * 1e-9));
    const double low = anchor - (anchor - range_.low) / range_.size() * size;
    range_.low = std::max(0.0, roundTo(low, roundUp(size / 20)));
    range_.high = range_.low + size;
    zoomed_ = true;
}

} // namespace timestep
