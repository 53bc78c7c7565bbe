#include "ui/scene/scene_menu.h"

#include "ui/model/run_controls.h"
#include "ui/theme/dialogs.h"
#include "ui/theme/theme.h"
#include "ui/theme/widgets.h"
#include "workbench/document/scene_json.h"

#include <QApplication>
#include <QClipboard>

namespace timestep {

void copySelection(Session& session)
{
    if (session.selection().body) {
        QApplication::clipboard()->setText(
            qt(writeScene(session.lesson().editor->copy(session.experiment()))));
    }
}

void cutSelection(Session& session)
{
    if (session.selection().body) {
        copySelection(session);
        perform(session, {.label = tr("Cut"), .edits = session.lesson().editor->remove});
    }
}

bool canPasteScene(const Session& session)
{
    return session.lesson().editor && QApplication::clipboard()->text().trimmed().startsWith('{');
}

void pasteScene(Session& session, QWidget* window, std::optional<Vec2> at)
{
    try {
        const Scene part = naming(tr("the clipboard"), [] {
            return readScene(parseJson(QApplication::clipboard()->text().toStdString()));
        });
        perform(session, {.label = tr("Paste"), .edits = [&](Document& document) {
                              session.lesson().editor->paste(document, part, at);
                          }});
    } catch (const Refusal& refusal) {
        warn(window, qt(refusal.what()));
    }
}

void fillSceneMenu(QMenu& menu, Session& session, QWidget* window, Vec2 at)
{
    const Selection selection = session.selection();
    for (const Property& property : selection.properties) {
        if (property.spec.isSwitch() && !property.spec.folded) {
            const bool isOn = std::get<bool>(property.value);
            addTick(menu, qt(property.spec.label), isOn, [&session, property, isOn] {
                session.edit(qt(lowerCase(property.spec.label)),
                             [&](Document& document) { property.set(document, !isOn); });
            });
        }
    }
    menu.addSeparator();
    if (selection.body) {
        menu.addAction(qt(tr("Cut")), window, [&session] { cutSelection(session); });
        menu.addAction(qt(tr("Copy")), window, [&session] { copySelection(session); });
    }
    menu.addAction(qt(tr("Paste here")), window, [&session, window, at] { pasteScene(session, window, at); })
        ->setEnabled(canPasteScene(session));
    menu.addSeparator();
    for (const Action& action : session.lesson().interaction.actions) {
        if (action.edits && session.matters(action.matters)) {
            menu.addAction(qt(action.label + "\t" + action.shortcut), window,
                           [&session, &action] { perform(session, action); });
        }
    }
}

} // namespace timestep
