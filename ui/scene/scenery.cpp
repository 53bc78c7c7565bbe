#include "ui/scene/scenery.h"

#include "ui/theme/theme.h"

#include <QPainter>

namespace timestep {

Scenery sceneryOf(Backdrop backdrop)
{
    const bool dark = theme().dark;
    switch (backdrop) {
    case Backdrop::Day:
        return dark ? Scenery{true, 0x121b36, 0x41406b, 0x39436b, 0x27304f, 0x1f3a2d, 0x737a8f}
                    : Scenery{false, 0x8ec8f2, 0xeaf6fc, 0xffffff, 0xb9d6c8, 0x9ccb7a, 0x8b8f9c};
    case Backdrop::Night:
        return dark ? Scenery{true, 0x04060c, 0x111830, 0xdfe6f5, 0x232a3d, 0x4a5163, 0x394156}
                    : Scenery{true, 0x0b1230, 0x26325e, 0xffffff, 0x39446b, 0x737b91, 0x414b68};
    case Backdrop::Court:
        return dark ? Scenery{true, 0x0b1620, 0x0b1620, 0x2f5a63, 0x12303a, 0x102a33, 0xaebccb}
                    : Scenery{true, 0x14303f, 0x14303f, 0x4d8a93, 0x1d4f5c, 0x1a4753, 0xdde6ee};
    default:
        return {dark, {}, {}, theme().grid, theme().grid, theme().fixture, theme().fixture};
    }
}

void paintBackdrop(QPainter& painter, const QRectF& pane, const Scenery& scenery)
{
    // Solid bands are far quicker to fill than a gradient is.
    const QRect whole = pane.toRect();
    const int bands = !scenery.top.isValid() ? 0 : scenery.top == scenery.bottom ? 1 : 64;
    painter.setRenderHint(QPainter::Antialiasing, false);
    for (int band = 0; band < bands; ++band) {
        const auto mixed = [&](int top, int bottom) { return top + (bottom - top) * band / bands; };
        const int from = whole.height() * band / bands;
        const int to = std::min(whole.height(), whole.height() * (band + 1) / bands + 1);
        painter.fillRect(QRect(whole.left(), whole.top() + from, whole.width(), to - from),
                         QColor(mixed(scenery.top.red(), scenery.bottom.red()),
                                mixed(scenery.top.green(), scenery.bottom.green()),
                                mixed(scenery.top.blue(), scenery.bottom.blue())));
    }
    painter.setRenderHint(QPainter::Antialiasing);
}

} // namespace timestep
