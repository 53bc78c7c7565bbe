#include "ui/lecture/stops_view.h"

#include "ui/lecture/stop_edits.h"
#include "ui/model/navigation.h"
#include "ui/theme/dialogs.h"
#include "ui/theme/theme.h"
#include "ui/theme/widgets.h"

#include <QLineEdit>
#include <QPlainTextEdit>

namespace timestep {

namespace {

using TakeWords = void (*)(Session&, const StopWords& words);

void askForWords(Session& session, QWidget* window, const StopWords& stop, TakeWords take)
{
    auto* dialog = new QDialog(window);
    dialog->setWindowTitle(StopsView::tr("Stop"));
    dialog->resize(64 * gap, 56 * gap);
    auto* title = new QLineEdit(qt(stop.title));
    auto* note = new QPlainTextEdit(qt(stop.note));
    auto* aside = new QPlainTextEdit(qt(stop.privateNote));
    auto* question = new QPlainTextEdit(qt(stop.question));
    question->setPlaceholderText(
        StopsView::tr("For a worksheet. It stays beside the controls, with room for an answer."));
    question->setTabChangesFocus(true);
    title->selectAll();
    note->setPlaceholderText(StopsView::tr(
        "Shown when presenting, and over a question. It can have **bold**, *italic* and lists."));
    aside->setPlaceholderText(StopsView::tr("For you alone. It is never projected."));
    aside->setTabChangesFocus(true);
    note->setTabChangesFocus(true);
    auto* form = new QFormLayout(dialog);
    form->addRow(StopsView::tr("&Title"), title);
    form->addRow(StopsView::tr("&Note"), note);
    form->addRow(StopsView::tr("&Private note"), aside);
    form->addRow(StopsView::tr("&Question"), question);
    showForm(form, [=, &session] {
        take(session, {title->text().simplified().toStdString(), note->toPlainText().toStdString(),
                       aside->toPlainText().toStdString(), question->toPlainText().trimmed().toStdString()});
    });
}

} // namespace

void askToAddStop(Session& session, QWidget* window)
{
    session.player().pause();
    askForWords(session, window, {.title = session.lesson().title}, addStop);
}

StopsView::StopsView(Session& session) : session_(session), list_(new QListWidget), note_(new NoteView)
{
    list_->setAccessibleName(tr("Stops"));
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    note_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(2 * gap, gap + gap / 2, 2 * gap, gap);
    grid->addWidget(list_, 0, 0, 1, 2);
    grid->addWidget(note_, 5, 0, 1, 2);
    grid->setRowStretch(0, 1);
    grid->setRowStretch(5, 1);

    const auto add = [&](const QString& text, const std::function<bool()>& isOffered,
                         const std::function<void()>& act) {
        auto* button = new QPushButton(text);
        button->setObjectName(text);
        const auto place = static_cast<int>(buttons_.size());
        grid->addWidget(button, 1 + place / 2, place % 2);
        connect(button, &QPushButton::clicked, this, act);
        buttons_.emplace_back(button, isOffered);
    };
    const auto present = [this] { return session_.stops().all[session_.stops().place]; };
    const auto any = [this] { return !session_.stops().empty(); };
    add(
        tr("Add a stop here…"), [this] { return session_.stops().all.size() < mostStops; },
        [this] { askToAddStop(session_, window()); });
    add(tr("Title and note…"), any, [=, this] { askForWords(session_, window(), present(), rewordStop); });
    add(tr("Earlier"), any, [this] { moveStop(session_, -1); });
    add(tr("Later"), any, [this] { moveStop(session_, 1); });
    add(
        tr("Revert"), [this] { return session_.isAtStop(); }, [this] { revert(session_); });
    add(tr("Remove"), any, [this] { removeStop(session_); });
    add(
        tr("Update to this"),
        [=, this] {
            return any() && !session_.isAtStop() && present().work->lesson().key == session_.lesson().key;
        },
        [this] { replaceStop(session_); });

    const auto go = [this] { goToStop(session_, static_cast<std::size_t>(list_->currentRow())); };
    connect(list_, &QListWidget::itemClicked, this, go, Qt::QueuedConnection);
    connect(list_, &QListWidget::itemActivated, this, go, Qt::QueuedConnection);
    connect(&session, &Session::changed, this, &StopsView::refresh);
    refresh();
}

void StopsView::refresh()
{
    const StopList& stops = session_.stops();
    list_->clear();
    for (const LiveStop& stop : stops.all) {
        list_->addItem(QStringLiteral("%1. %2%3")
                           .arg(QString::number(list_->count() + 1), qt(stop.title),
                                stop.work->differsFromSaved() ? tr(" (changed)") : QString()));
    }
    list_->setCurrentRow(stops.empty() ? -1 : static_cast<int>(stops.place));
    if (session_.isAtStop()) {
        const LiveStop& stop = stops.all[stops.place];
        note_->showNote(qt(stop.note) + (stop.privateNote.empty()
                                             ? QString()
                                             : "\n\n" + tr("**Private:** %1").arg(qt(stop.privateNote))));
    } else if (stops.empty()) {
        note_->showNote(
            tr("Stops are like slides. Each keeps a set-up, a view and a time. Save puts them all "
               "in one file, and Page Down goes through them."));
    } else {
        note_->showNote(
            tr("This is a detour, so nothing that you do here changes a stop. Page Up goes back to stop %1.")
                .arg(stops.place + 1));
    }
    for (const auto& [button, isOffered] : buttons_) {
        button->setEnabled(isOffered());
    }
}

} // namespace timestep
