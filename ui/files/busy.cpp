#include "ui/files/busy.h"

#include <QApplication>
#include <QMessageBox>
#include <QProgressDialog>
#include <future>

namespace timestep {

void warn(QWidget* window, const QString& text)
{
    QMessageBox message(QMessageBox::Warning, QStringLiteral("Timestep"), text, QMessageBox::Ok, window);
    message.setTextFormat(Qt::PlainText);
    message.exec();
}

bool whileBusy(QWidget* window, const QString& doing, const QString& failure, bool canStop,
               const std::function<void(Headway&)>& job)
{
    using namespace std::chrono_literals;
    Headway headway;
    std::future<void> result = std::async(std::launch::async, [&] { job(headway); });
    if (result.wait_for(100ms) != std::future_status::ready) {
        constexpr int stops = 1000;
        QProgressDialog dialog(doing, canStop ? QCoreApplication::translate("Busy", "Stop") : QString(), 0,
                               canStop ? stops + 1 : 0, window);
        dialog.setWindowModality(Qt::WindowModal);
        dialog.show();
        while (result.wait_for(10ms) != std::future_status::ready) {
            dialog.setValue(canStop ? static_cast<int>(stops * headway.done) : 0);
            QApplication::processEvents(dialog.isVisible() ? QEventLoop::AllEvents
                                                           : QEventLoop::ExcludeUserInputEvents);
            headway.cancelled = canStop && dialog.wasCanceled();
        }
    }
    try {
        result.get();
        return !headway.cancelled;
    } catch (const std::exception& error) {
        warn(window, failure + "\n\n" + QString::fromUtf8(error.what()));
        return false;
    }
}

} // namespace timestep
