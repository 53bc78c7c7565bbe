#include "ui/lecture/stops_view.h"

#include "ui/theme/theme.h"
#include "ui/theme/widgets.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>

namespace timestep {

namespace {

bool askForWords(Stop& stop, QWidget* window)
{
    QDialog dialog(window);
    dialog.setWindowTitle(StopsView::tr("Stop"));
    auto* title = new QLineEdit(qt(stop.title));
    auto* note = new QPlainTextEdit(qt(stop.note));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    title->selectAll();
    note->setTabChangesFocus(true);
    auto* form = new QFormLayout(&dialog);
    form->addRow(StopsView::tr("&Title"), title);
    form->addRow(StopsView::tr("&Note"), note);
    form->addRow(buttons);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    dialog.resize(56 * gap, 28 * gap);
    if (dialog.exec() != QDialog::Accepted) {
        return false;
    }
    stop.title = title->text().simplified().toStdString();
    stop.note = note->toPlainText().toStdString();
    return true;
}

} // namespace

void addStop(Session& session, QWidget* window)
{
    session.player().pause();
    const Lecture& lecture = session.lecture();
    Stop stop{session.lesson().title, {}, session.document()};
    if (lecture.stops.size() < mostStops && askForWords(stop, window)) {
        session.changeStops(StopsView::tr("adding of a stop"), {},
                            {stop, lecture.current ? *lecture.current + 1 : lecture.stops.size()});
    }
}

StopsView::StopsView(Session& session) : session_(session), list_(new QListWidget), note_(plainLabel({}))
{
    list_->setAccessibleName(tr("Stops"));
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    note_->setWordWrap(true);
    note_->setFont(shaped(typeface(Type::Body)));
    note_->setAlignment(Qt::AlignTop);
    note_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(2 * gap, gap + gap / 2, 2 * gap, gap);
    grid->addWidget(list_, 0, 0, 1, 2);
    grid->addWidget(note_, 4, 0, 1, 2);
    grid->setRowStretch(0, 1);
    grid->setRowStretch(4, 1);

    const auto unchanged = [](Stop& /*stop*/) { return true; };
    const std::vector<std::pair<QString, std::function<void()>>> buttons{
        {tr("Add a stop here…"), [this] { addStop(session_, window()); }},
        {tr("Title and note…"),
         [this] {
             replaceCurrent(tr("change of a stop"),
                            [this](Stop& stop) { return askForWords(stop, window()); });
         }},
        {tr("Update to this"),
         [this] {
             replaceCurrent(tr("change of a stop"), [this](Stop& stop) {
                 stop.document = session_.document();
                 return true;
             });
         }},
        {tr("Remove"),
         [this] {
             session_.changeStops(tr("removal of a stop"),
                                  {session_.lecture().stops[list_->currentRow()],
                                   static_cast<std::size_t>(list_->currentRow())},
                                  {});
         }},
        {tr("Earlier"), [this, unchanged] { replaceCurrent(tr("move of a stop"), unchanged, -1); }},
        {tr("Later"), [this, unchanged] { replaceCurrent(tr("move of a stop"), unchanged, 1); }},
    };
    for (int place = 0; const auto& [text, act] : buttons) {
        auto* button = new QPushButton(text);
        button->setObjectName(text);
        grid->addWidget(button, 1 + place / 2, place % 2);
        connect(button, &QPushButton::clicked, this, act);
        if (place++ > 0) {
            needingAStop_.push_back(button);
        }
    }
    const auto go = [this] { session_.goToStop(static_cast<std::size_t>(list_->currentRow())); };
    connect(list_, &QListWidget::itemClicked, this, go, Qt::QueuedConnection);
    connect(list_, &QListWidget::itemActivated, this, go, Qt::QueuedConnection);
    connect(&session, &Session::changed, this, &StopsView::refresh);
    refresh();
}

void StopsView::replaceCurrent(const QString& name, const std::function<bool(Stop&)>& change, int shift)
{
    const int row = list_->currentRow();
    const Shared<Stop> old = session_.lecture().stops[row];
    if (Stop stop = *old; change(stop)) {
        session_.changeStops(name, {old, static_cast<std::size_t>(row)},
                             {stop, static_cast<std::size_t>(std::max(0, row + shift))});
    }
}

void StopsView::refresh()
{
    const Lecture& lecture = session_.lecture();
    list_->clear();
    for (const Shared<Stop>& stop : lecture.stops) {
        list_->addItem(QStringLiteral("%1. %2").arg(list_->count() + 1).arg(qt(stop->title)));
    }
    list_->setCurrentRow(lecture.current ? static_cast<int>(*lecture.current) : -1);
    const QString hint = tr("A stop keeps the present set-up, view and time. Save puts all the stops in one "
                            "file, and Page Down goes through them.");
    note_->setText(lecture.current ? qt(lecture.stops[*lecture.current]->note) : hint);
    for (QWidget* button : needingAStop_) {
        button->setEnabled(lecture.current.has_value());
    }
}

} // namespace timestep
