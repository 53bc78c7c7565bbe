#pragma once

#include "ui/files/recovery.h"
#include "ui/main_window.h"

namespace timestep {

/// The window, and the copy of its unsaved work, on any platform.
struct StartedWindow {
    /// With `presents`, a lecture starts from its first stop, unless `isAtChosenStop`.
    struct Start {
        Document document;
        std::optional<OpenedFile> file;
        bool presents = false;
        bool isAtChosenStop = false;
    };

    StartedWindow(const Store& store, const Start& start, const QString& recoveryFolder);

    MainWindow window;
    Recovery recovery;
};

} // namespace timestep
