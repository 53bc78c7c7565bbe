#include "tests/support/suite.h"

#include <QDirIterator>
#include <QRegularExpression>

namespace timestep {

class LayersTest : public QObject {
    Q_OBJECT

    /// Every source under these folders, by its path from the root.
    static std::map<QString, QString> sourcesIn(const QStringList& folders)
    {
        const QDir root(TIMESTEP_SOURCES);
        std::map<QString, QString> sources;
        for (const QString& folder : folders) {
            for (QDirIterator next(root.filePath(folder), {"*.h", "*.cpp"}, QDir::Files,
                                   QDirIterator::Subdirectories);
                 next.hasNext();) {
                QFile file(next.next());
                sources[root.relativeFilePath(file.fileName())] =
                    file.open(QFile::ReadOnly) ? file.readAll() : "";
            }
        }
        return sources;
    }

    static QString firstMatch(const QStringList& folders, const QString& pattern,
                              const QString& exception = "?")
    {
        for (const auto& [path, text] : sourcesIn(folders)) {
            if (const auto match = QRegularExpression(pattern).match(text);
                match.hasMatch() && path != exception) {
                return path + ": " + match.captured();
            }
        }
        return {};
    }

private slots:
    void includesPointOneWay()
    {
        const QStringList order{"engine/math",
                                "engine/integrate",
                                "engine/collide",
                                "engine/particles",
                                "engine/rigid",
                                "workbench/text",
                                "workbench/formula",
                                "workbench/equations",
                                "workbench/lesson",
                                "workbench/run",
                                "workbench/lab",
                                "workbench/document",
                                "workbench/code",
                                "lessons",
                                "ui",
                                "app"};
        const auto rank = [&](const QString& path) {
            return std::ranges::find_if(
                       order, [&](const QString& folder) { return path.startsWith(folder + u'/'); }) -
                   order.begin();
        };
        const auto sources = sourcesIn({"engine", "workbench", "lessons", "ui", "app"});
        QVERIFY(sources.size() > 300);
        for (const auto& [path, text] : sources) {
            QVERIFY2(rank(path) < order.size(), qPrintable(path + " is in no layer"));
            for (const auto& match :
                 QRegularExpression(R"(#include .(\w+/[\w/]+\.h)\x22)").globalMatch(text)) {
                QVERIFY2(rank(match.captured(1)) <= rank(path),
                         qPrintable(path + " includes " + match.captured(1)));
            }
        }
        QCOMPARE(firstMatch({"ui"}, "#include .lessons/"), "");
        QCOMPARE(firstMatch({"examples"}, "#include .(workbench|lessons|ui|app)/"), "");
    }

    void onlyTheWindowAndTheCommandsUseQt()
    {
        QCOMPARE(firstMatch({"engine", "workbench", "lessons"}, "#include <Q"), "");
        QCOMPARE(firstMatch({"engine"}, "#include <(fmt|nlohmann)"), "");
    }

    void theWindowWaitsForNothing()
    {
        QCOMPARE(
            firstMatch(
                {"ui"},
                R"([.>]exec\(|QEventLoop \w|(QMessageBox|Dialog)::(get|about|information|warning|question))"),
            "");
        QCOMPARE(firstMatch({"ui"}, "QThread\\b|std::async|std::thread"), "");
        QCOMPARE(firstMatch({"ui"}, "processEvents", "ui/main_window.cpp"), ""); // `settle`, for screenshots
    }
};

TIMESTEP_SUITE(LayersTest)

} // namespace timestep

#include "layers_test.moc"
