#pragma once

#include <QApplication>
#include <QFile>

#include <cstdio>
#include <functional>

namespace timestep {

/// Once something has been painted while `isReady`, prints the resident memory in kB and ends the process.
class FirstPaint : public QObject {
public:
    explicit FirstPaint(std::function<bool()> isReady) : isReady_(std::move(isReady))
    {
        qApp->installEventFilter(this);
    }

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override
    {
        if (event->type() == QEvent::Paint && isReady_()) {
            QMetaObject::invokeMethod(this, &FirstPaint::report, Qt::QueuedConnection);
        }
        return false;
    }

private:
    static void report()
    {
        QFile status("/proc/self/status");
        if (status.open(QFile::ReadOnly)) {
            std::puts(
                qPrintable(QString(status.readAll()).section("VmRSS:", 1).section("kB", 0, 0).trimmed()));
        }
        std::fflush(stdout);
        std::_Exit(0);
    }

    std::function<bool()> isReady_;
};

} // namespace timestep
