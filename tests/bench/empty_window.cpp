// The least that a Qt Charts program can be.

#include "tests/bench/first_paint.h"

#include <QChartView>
#include <QMainWindow>

int main(int argc, char** argv)
{
    const QApplication application(argc, argv);
    QMainWindow window;
    window.setCentralWidget(new QChartView(new QChart));
    window.resize(1600, 900);
    window.show();
    const timestep::FirstPaint quit([] { return true; });
    return QApplication::exec();
}
