#include "app/commands/started_window.h"

#include "lessons/catalogue.h"
#include "ui/lecture/presenting.h"

namespace timestep {

StartedWindow::StartedWindow(const Store& store, const Start& start, const QString& recoveryFolder)
    : window(catalogue(), store, start.document, start.file),
      recovery(window.session(), store, recoveryFolder)
{
    window.show();
    if (start.presents && !start.isAtChosenStop) {
        beginLecture(window.session());
    }
    window.setPresenting(start.presents);
    if (playsAtOnce(start.document) && window.session().stops().empty()) {
        window.session().player().play();
    }
    QTimer::singleShot(0, &recovery, [this] { recovery.offer(&window); });
}

} // namespace timestep
