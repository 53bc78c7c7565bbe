#include "tests/support/runs.h"
#include "tests/support/suite.h"
#include "tests/support/window_driver.h"
#include "ui/lab/study_runner.h"

#include <QScopedValueRollback>
#include <QThread>

namespace timestep {

class WorkerTest : public QObject {
    Q_OBJECT

private slots:
    void withNoThreadsLongWorkLetsTheWindowBreathe()
    {
        const QScopedValueRollback noThreads(Worker::usesThreads, false);
        Worker worker;
        bool hasEnded = false;
        bool wasElsewhere = false;
        const auto forEver = [&](Headway& /*headway*/) -> Task<> {
            for (;;) {
                wasElsewhere = wasElsewhere || QThread::currentThread() != thread();
                co_yield {};
            }
        };
        const auto headway =
            worker.start(forEver, [&](const std::exception_ptr& error) { hasEnded = !error; });
        QTest::qWait(30);
        QVERIFY(!hasEnded);
        headway->cancelled = true;
        QTRY_VERIFY(hasEnded);
        QVERIFY(!wasElsewhere);
    }

    void withNoThreadsRunsAndStudiesStillComeOutRight()
    {
        const QScopedValueRollback noThreads(Worker::usesThreads, false);
        Document document = oneLane("euler", {{"integrator", "rk4"}});
        WindowDriver bench(document);
        bench.seek(1);
        COMPARE_NEAR(bench.value("x"), std::cos(2), 1e-6);

        StudyRunner runner;
        std::optional<double> order;
        connect(&runner, &StudyRunner::found, [&](const std::shared_ptr<const Findings>& found) {
            order = found->convergence.at(0).order;
        });
        document.view.study = Study::Convergence;
        runner.ask(document);
        QTRY_VERIFY(order.has_value());
        COMPARE_NEAR(*order, 4, 0.05);
    }
};

TIMESTEP_SUITE(WorkerTest)

} // namespace timestep

#include "worker_test.moc"
