#include "app/commands/qt_start.h"

#include "workbench/text/text.h"

#include <QSettings>
#include <QStandardPaths>
#include <QTranslator>

namespace timestep {

namespace {

/// All our messages are in one context, since the engine's `tr` knows of no classes.
class OneContext : public QTranslator {
public:
    QString translate(const char* /*context*/, const char* source, const char* /*comment*/,
                      int count) const override
    {
        return QTranslator::translate("Timestep", source, nullptr, count);
    }
};

OneContext& translation()
{
    static OneContext loaded;
    return loaded;
}

} // namespace

void loadTranslation()
{
    for (const QString& folder : QStandardPaths::locateAll(
             QStandardPaths::GenericDataLocation, "timestep/translations", QStandardPaths::LocateDirectory)) {
        if (translation().isEmpty() && translation().load(QLocale(), "timestep", "_", folder)) {
            translator = [](const char* source) {
                return translation().translate(nullptr, source, nullptr, -1).toStdString();
            };
        }
    }
}

std::unique_ptr<QApplication> startQt(bool onScreen)
{
    static int count = 1;
    static std::string name = "timestep";
    static std::array<char*, 2> words{name.data(), nullptr};
    QApplication::setOrganizationName(QStringLiteral("timestep"));
    QApplication::setApplicationName(QStringLiteral("timestep"));
    QApplication::setApplicationVersion(QStringLiteral(TIMESTEP_VERSION));
    QApplication::setDesktopFileName(QStringLiteral("org.timestep.Timestep"));
    if (!onScreen) {
        qputenv("QT_QPA_PLATFORM", "offscreen");
        qputenv("QT_LOGGING_RULES", "default.warning=false"); // it would complain of having no runtime folder
    } else if (const int percent = QSettings().value("size", 100).toInt(); percent > 100 && percent <= 200) {
        const double ofDesktop = qgetenv("QT_SCALE_FACTOR").toDouble();
        qputenv("QT_SCALE_FACTOR", QByteArray::number((ofDesktop > 0 ? ofDesktop : 1) * percent / 100));
    }
    auto application = std::make_unique<QApplication>(count, words.data());
    if (!translation().isEmpty()) {
        QApplication::installTranslator(&translation());
    }
    return application;
}

} // namespace timestep
