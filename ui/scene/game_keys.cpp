#include "ui/scene/game_keys.h"

#include "ui/model/run_controls.h"
#include "ui/theme/glyphs.h"
#include "ui/theme/theme.h"
#include "workbench/document/edits.h"

#include <QCoreApplication>
#include <QSysInfo>

namespace timestep {
namespace {

QString keyText(const char* source)
{
    return QCoreApplication::translate("GameKeys", source);
}

/// The letter that a QWERTY keyboard has in the key's place, whatever the layout; 0 if it has none. Nothing
/// if the event does not say where the key is.
std::optional<char> letterAtPlace(const QKeyEvent& event)
{
    // X11 and Wayland number keys 8 higher than the PC's scan codes, which Windows uses.
    const int offset = QSysInfo::kernelType() == u"winnt" ? 0 : 8;
    const int code = static_cast<int>(event.nativeScanCode()) - offset;
    if (code <= 0) {
        return std::nullopt;
    }
    for (const auto& [first, row] :
         {std::pair{16, std::string_view("qwertyuiop")}, {30, "asdfghjkl"}, {44, "zxcvbnm"}}) {
        if (code >= first && code < first + std::ssize(row)) {
            return row[code - first];
        }
    }
    return 0;
}

std::string nameOf(const QKeyEvent& event)
{
    if (event.key() == Qt::Key_Return || event.key() == Qt::Key_Enter) {
        return "enter";
    }
    const std::string named = QKeySequence(event.key()).toString().toLower().toStdString();
    const std::optional<char> letter = letterAtPlace(event);
    return letter && (*letter != 0 || named.size() == 1) ? std::string(1, *letter) : named;
}

QString capOf(const std::string& key)
{
    static const std::map<std::string, QString> caps{
        {"left", "←"}, {"right", "→"}, {"up", "↑"}, {"down", "↓"}, {"enter", "Enter"}};
    return caps.contains(key) ? caps.at(key) : qt(key).toUpper();
}

} // namespace

std::vector<const KeySpec*> GameKeys::offered() const
{
    std::vector<const KeySpec*> keys;
    for (const KeySpec& key : session_.lesson().interaction.keys) {
        if (session_.matters(key.matters) && (!key.suits || key.suits(*session_.experiment().scene))) {
            keys.push_back(&key);
        }
    }
    return keys;
}

const KeySpec* GameKeys::find(const QKeyEvent& event) const
{
    const bool isShortcut = event.type() != QEvent::KeyRelease &&
                            event.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier |
                                                           Qt::MetaModifier | Qt::ShiftModifier);
    const std::vector<const KeySpec*> keys = offered();
    const auto found = std::ranges::find(keys, nameOf(event), &KeySpec::key);
    return found == keys.end() || isShortcut ? nullptr : *found;
}

void GameKeys::press(const QKeyEvent& event)
{
    // A key that comes just after a crash must not wipe the game out.
    const KeySpec* key = find(event);
    if (key == nullptr || session_.player().isOver()) {
        return;
    }
    if (const auto& shown = session_.player().snapshot();
        key->key == "enter" && shown && isLingering(*shown)) {
        session_.player().setPhase(1);
        return;
    }
    if (key->key == "enter" && waitsToBePlayed(session_)) { // its first shot is loaded
        playOn(session_);
        return;
    }
    if (key->key.size() == 1 && !event.text().isEmpty()) {
        typedCaps_[key->key] = event.text().toUpper();
    }
    if (key->sets) {
        session_.act(
            qt(key->label), [key](Document& document) { adjustEveryLane(document, key->sets); }, "aim");
    } else if (!event.isAutoRepeat()) {
        held_.insert(key->key);
        if (!session_.player().isPlaying()) {
            takeControlOfGame(session_);
        }
        record(key->key, true);
        session_.player().resume();
    }
}

void GameKeys::release(const QKeyEvent& event)
{
    if (const KeySpec* key = find(event);
        key != nullptr && !event.isAutoRepeat() && held_.erase(key->key) > 0) {
        record(key->key, false);
    }
}

void GameKeys::releaseAll()
{
    for (const std::string& key : std::exchange(held_, {})) {
        record(key, false);
    }
}

void GameKeys::record(const std::string& key, bool down)
{
    if (down || !session_.player().hasEnded()) {
        session_.act(
            keyText(QT_TRANSLATE_NOOP("GameKeys", "keys")),
            [&](Document& document) {
                recordKey(document, {key, down, down ? session_.selection().body : std::nullopt});
            },
            "keys");
    }
}

void GameKeys::paint(QPainter& painter, const QRectF& row, bool focused) const
{
    double x = row.left();
    painter.setFont(typeface(Type::Small));
    const auto write = [&](const QString& text) {
        painter.setPen(theme().muted);
        painter.drawText(QRectF(x, row.top(), row.right() - x, row.height()), Qt::AlignVCenter, text);
        x += painter.fontMetrics().horizontalAdvance(text) + gap + gap / 2.0;
    };
    const auto cap = [&](const QString& text, bool down) {
        const QRectF box(x, row.top() + 3,
                         std::max(20, painter.fontMetrics().horizontalAdvance(text) + gap + 2),
                         row.height() - 6);
        drawBox(painter, box, down ? theme().accent : theme().panel, theme().ghost, 4);
        painter.setPen(down ? theme().onAccent : theme().ink);
        painter.drawText(box, Qt::AlignCenter, text);
        x = box.right() + gap / 2.0;
    };
    if (!focused && !offered().empty()) {
        write(keyText(QT_TRANSLATE_NOOP("GameKeys", "Click the scene, then:")));
    }
    const std::vector<const KeySpec*> keys = offered();
    for (std::size_t i = 0; i < keys.size(); ++i) {
        const auto typed = typedCaps_.find(keys[i]->key);
        cap(typed != typedCaps_.end() ? typed->second : capOf(keys[i]->key), held_.contains(keys[i]->key));
        if (i + 1 == keys.size() || keys[i + 1]->label != keys[i]->label) {
            write(qt(keys[i]->label));
        }
    }
    if (!session_.lesson().interaction.isGame) {
        return;
    }
    for (const auto& [key, label] : {std::pair{"B", QT_TRANSLATE_NOOP("GameKeys", "rewind")},
                                     {"P", QT_TRANSLATE_NOOP("GameKeys", "replay")},
                                     {"R", QT_TRANSLATE_NOOP("GameKeys", "new game")},
                                     {"Ctrl+M", QT_TRANSLATE_NOOP("GameKeys", "sound")}}) {
        if (x + painter.fontMetrics().horizontalAdvance(key + keyText(label)) + 3 * gap > row.right()) {
            break;
        }
        cap(key, false);
        write(keyText(label));
    }
}

} // namespace timestep
