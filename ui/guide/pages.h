#pragma once

#include <QMenuBar>
#include <QString>

namespace timestep {

// The texts that are built into the program, as Markdown.

/// Empty if the lesson has none.
QString chapterOf(const std::string& lesson);

/// One of docs/, such as "window.md"; or empty, if there is no such page.
QString manualPage(const QString& name);
QString manualContents();

/// Every shortcut in the menus.
QString keysPage(const QMenuBar& menus);

/// A function of the program's own source, with the comment over it; or empty, if the file has none of that
/// name.
QString functionIn(const QString& file, const QString& name);

} // namespace timestep
