#include "ui/guide/pages.h"

#include "ui/theme/theme.h"

#include <QCoreApplication>
#include <QDir>
#include <QFile>
#include <QRegularExpression>

namespace timestep {

namespace {

QString resourceText(const QString& path)
{
    QFile file(path);
    return file.open(QFile::ReadOnly | QFile::Text) ? QString::fromUtf8(file.readAll()) : QString();
}

QString shortcutRows(const QMenu& menu)
{
    QString rows;
    for (const QAction* action : menu.actions()) {
        if (action->menu() != nullptr) {
            rows += shortcutRows(*action->menu());
        } else if (!action->shortcut().isEmpty()) {
            rows += QStringLiteral("| `%1` | %2 |\n")
                        .arg(action->shortcut().toString(QKeySequence::NativeText), action->iconText());
        }
    }
    return rows;
}

} // namespace

QString chapterOf(const std::string& lesson)
{
    return QCoreApplication::translate("Guide",
                                       resourceText(":/chapters/" + qt(lesson) + ".md").toUtf8().constData());
}

QString manualPage(const QString& name)
{
    return name.contains(u'/') ? QString() : resourceText(":/docs/" + name);
}

QString manualContents()
{
    QString page = "# " + QCoreApplication::translate("Help", "The manual") + "\n\n";
    for (const char* name :
         {"window", "lessons", "lab", "code", "models", "scenes", "measurements", "teaching", "links",
          "glossary", "files", "command-line", "reference", "rigid-bodies", "engine"}) {
        const QString file = QStringLiteral("%1.md").arg(name);
        page += QStringLiteral("- [%1](%2)\n").arg(manualPage(file).section(u'\n', 0, 0).mid(2), file);
    }
    return page;
}

QString keysPage(const QMenuBar& menus)
{
    QString page = QCoreApplication::translate(
        "Help", "# Keys\n\nA game, or the sandbox, shows its own keys under its scene.\n");
    for (const QAction* menu : menus.actions()) {
        page += QCoreApplication::translate("Help", "\n## %1\n\n| key | what it does |\n| --- | --- |\n%2")
                    .arg(menu->iconText(), shortcutRows(*menu->menu()));
    }
    return page;
}

QString functionIn(const QString& file, const QString& name)
{
    // Its comment, any template line, its head, and all down to the brace that is as far in as the head.
    const QRegularExpression definition(R"(^(?: *///.*\n)*(?: *template.*\n)?( *)\w[^\n(;=]*[ :])" + name +
                                            R"(\([^;{]*\n\1\{\n(?:.*\n)*?\1\}\n)",
                                        QRegularExpression::MultilineOption);
    const QRegularExpressionMatch found = definition.match(resourceText(":/" + file));
    return found.captured().replace(
        QRegularExpression('^' + found.captured(1), QRegularExpression::MultilineOption), {});
}

} // namespace timestep
