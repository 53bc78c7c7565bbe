#include "tests/bench/measure.h"

#include "lessons/catalogue.h"
#include "ui/graph/graph_panel.h"
#include "workbench/document/setup.h"

#include <QApplication>
#include <QChartView>
#include <QLineSeries>
#include <QVBoxLayout>
#include <QValueAxis>

namespace timestep {
namespace {

constexpr QSize graphsSize(900, 1000);

/// Three charts with a series for each lane, fed a point a step.
class AppendedCharts : public QWidget {
public:
    AppendedCharts(const Experiment& experiment, Interval window, double recorded)
    {
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins(0, 0, 0, 0);
        for (std::size_t lane = 0; lane < experiment.lanes.size(); ++lane) {
            lanes_.emplace_back(experiment, lane);
            series_.push_back({new QLineSeries, new QLineSeries, new QLineSeries});
        }
        while (lanes_[0].time() < recorded) { // before they are in a chart, where this would take minutes
            step();
        }
        for (std::size_t signal = 0; signal < 3; ++signal) {
            auto* chart = new QChart;
            chart->legend()->hide();
            for (const auto& series : series_) {
                chart->addSeries(series[signal]);
            }
            chart->createDefaultAxes();
            chart->axes(Qt::Horizontal)[0]->setRange(window.low, window.high);
            auto* view = new QChartView(chart);
            view->setRenderHint(QPainter::Antialiasing);
            column->addWidget(view);
        }
    }

    void step()
    {
        for (std::size_t lane = 0; lane < lanes_.size(); ++lane) {
            lanes_[lane].advance({});
            for (std::size_t signal = 0; signal < 3; ++signal) {
                series_[lane][signal]->append(lanes_[lane].time(), lanes_[lane].row()[signal]);
            }
        }
    }

private:
    std::vector<Lane> lanes_;
    std::vector<std::array<QLineSeries*, 3>> series_;
};

void paintAll()
{
    for (int round = 0; round < 2; ++round) { // a chart takes one round to ask for its repaint
        QApplication::processEvents();
    }
}

} // namespace

void benchGraphs()
{
    const Document document = withSetup(
        openLesson(firstLesson()),
        {.sets = {"dt=1/60"}, .compares = {"integrator=semi-implicit-euler,implicit-euler,verlet,rk4"}});
    Request request{
        std::make_shared<const Experiment>(document.experiment), document.view, 100, {0, 105}, 700};
    Timeline timeline;
    Session session(document, {});
    GraphPanel ours(session);
    ours.resize(graphsSize);
    ours.show();
    AppendedCharts peer(document.experiment, request.window, request.clock);
    peer.setGeometry(QRect({1000, 0}, graphsSize));
    peer.show();
    while (!session.player().isSettled()) {
        paintAll();
    }

    const Job ourFrame = [&] {
        request.clock += 1.0 / 60;
        ours.showSnapshot(std::make_shared<const Snapshot>(takeSnapshot(timeline, request)));
        paintAll();
    };
    const Job peerFrame = [&] {
        peer.step();
        paintAll();
    };
    const Job jumpingFrame = [&] {
        request.window.high = request.window.high == 105 ? 106 : 105;
        ourFrame();
    };
    printSpeedUp("3 graphs × 4 lanes × 100 s: a frame", sideBySide(ourFrame, peerFrame, 101), "10× (25×)");
    printSpeedUp("The same, in a frame when the axes jump", sideBySide(jumpingFrame, peerFrame, 41), "");
}

} // namespace timestep
