// The program as it starts, without the peers' libraries that the other benchmarks load.

#include "app/files/disk_store.h"
#include "lessons/catalogue.h"
#include "tests/bench/first_paint.h"
#include "ui/main_window.h"
#include "ui/theme/theme.h"
#include "workbench/document/setup.h"

int main(int argc, char** argv)
{
    using namespace timestep;
    const QApplication application(argc, argv);
    applyTheme(false);
    const DiskStore store;
    MainWindow window(catalogue(), store, openLesson(firstLesson()));
    window.show();
    const FirstPaint quit([&] { return window.session().player().snapshot() != nullptr; });
    return QApplication::exec();
}
