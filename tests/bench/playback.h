#pragma once

#include "app/files/disk_store.h"
#include "lessons/catalogue.h"
#include "ui/main_window.h"

namespace timestep {

/// The real window, worked one whole frame at a time.
class Playback {
public:
    Playback(const Document& document, QRect geometry) : window_(catalogue(), store_, document)
    {
        window_.setGeometry(geometry);
        window_.show();
        window_.settle();
    }

    Session& session() { return window_.session(); }
    MainWindow& window() { return window_; }
    Player& player() { return window_.session().player(); }

    void frame()
    {
        player().advance(1.0 / 60);
        window_.settle();
    }

    void jumpTo(double t)
    {
        player().seek(t);
        window_.settle();
    }

private:
    DiskStore store_;
    MainWindow window_;
};

} // namespace timestep
