#include "ui/lab/code_view.h"

#include "ui/files/file_dialogs.h"
#include "ui/theme/dialogs.h"
#include "ui/theme/theme.h"
#include "ui/theme/widgets.h"
#include "workbench/code/check.h"
#include "workbench/code/whole_program.h"
#include "workbench/document/edits.h"

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QDropEvent>
#include <QMimeData>
#include <QScrollBar>
#include <QSettings>

namespace timestep {

namespace {

Task<> checkInto(std::function<Table()> read, Experiment experiment,
                 std::shared_ptr<std::optional<Table>> table, std::shared_ptr<Verdict> verdict)
{
    *table = read();
    Printout printout(**table, experiment);
    *verdict = co_await checkPrintout(std::move(printout), experiment);
    co_return {};
}

} // namespace

CodeView::CodeView(Session& session, const Store& store, Busy& busy, QWidget* window)
    : QDialog(window), session_(session), store_(store), busy_(busy), language_(new QComboBox),
      code_(new QPlainTextEdit), verdict_(new QPlainTextEdit)
{
    setWindowTitle(tr("Code"));
    setAcceptDrops(true);
    resize(QSize(84 * gap, 84 * gap).boundedTo(window->size() - QSize(4 * gap, 6 * gap)));
    for (const Language& language : languages()) {
        language_->addItem(qt(language.label));
    }
    language_->setObjectName("language");
    language_->setAccessibleName(tr("Language"));
    language_->setCurrentText(QSettings().value("language").toString());
    code_->setObjectName("code");
    code_->setAccessibleName(tr("Program"));
    code_->setFont(typeface(Type::Code));
    verdict_->setObjectName("verdict");
    verdict_->setAccessibleName(tr("Result of the check"));
    verdict_->setFont(shaped(typeface(Type::Body)));
    verdict_->setPlaceholderText(tr("Write your own, have it print a table such as t,x,v, and drop that "
                                    "here. It is compared with the first lane, step by step."));
    for (QPlainTextEdit* text : {code_, verdict_}) {
        text->setReadOnly(true);
        text->viewport()->setAcceptDrops(false);
    }

    auto* top = new QHBoxLayout;
    top->addWidget(language_);
    standIn_ = new QWidget;
    auto* notice = new QHBoxLayout(standIn_);
    notice->setContentsMargins({});
    notice->addWidget(plainLabel(tr("This is RK4, since the first lane's own method is too long to read.")),
                      1);
    addButton(*notice, tr("Use RK4"), [this] {
        session_.edit(tr("change of integrator"), [](Document& document) {
            restart(document);
            setFromLane(document, 0, {{"integrator", "rk4"}});
        });
    });
    top->addStretch();
    needingCode_ = {
        addButton(*top, tr("Copy"), [this] { QApplication::clipboard()->setText(code_->toPlainText()); }),
        addButton(*top, tr("Save…"), [this] { save(); })};

    auto* middle = new QHBoxLayout;
    middle->addWidget(plainLabel(tr("Check my program"), Type::Strong), 1);
    asMeasurements_ = addButton(*middle, tr("Graph it"), [this] { emit wantedAsMeasurements(**checked_); });
    asMeasurements_->hide();
    addButton(*middle, tr("Open its output…"), [this] {
        askWhatToOpen(this, tr("Check my program"), tr("Tables (*.csv *.tsv *.txt *.dat);;All files (*)"),
                      [this](const QString& path) { checkFile(path); });
    });
    addButton(*middle, tr("Paste its output"), [this] {
        check([text = QApplication::clipboard()->text().toStdString()] { return Table(text); });
    })->setShortcut(QKeySequence::Paste);

    auto* column = new QVBoxLayout(this);
    column->addLayout(top);
    column->addWidget(standIn_);
    column->addWidget(code_, 5);
    column->addLayout(middle);
    column->addWidget(verdict_, 2);

    connect(language_, &QComboBox::currentTextChanged, this, [this](const QString& label) {
        QSettings().setValue("language", label);
        refresh();
    });
    connect(&session, &Session::changed, this, &CodeView::refresh);
}

QPushButton* CodeView::addButton(QLayout& row, const QString& text, const std::function<void()>& act)
{
    auto* button = new QPushButton(text);
    button->setObjectName(text);
    button->setAutoDefault(false);
    row.addWidget(button);
    connect(button, &QPushButton::clicked, this, act);
    return button;
}

void CodeView::showEvent(QShowEvent* event)
{
    QDialog::showEvent(event);
    refresh();
}

namespace {

/// With the values that the controls show, from the start.
Document asShown(const Session& session)
{
    Document document = session.document();
    restart(document);
    return document;
}

} // namespace

void CodeView::refresh()
{
    if (!isVisible()) {
        return;
    }
    Document document = asShown(session_);
    const bool standsIn = needsStandIn(document.experiment);
    if (standsIn) {
        setFromLane(document, 0, {{"integrator", "rk4"}});
    }
    QString text;
    bool isRefused = false;
    try {
        text = qt(programFor(document, languages()[language_->currentIndex()]));
    } catch (const Refusal& refusal) {
        isRefused = true;
        text = qt(refusal.what()) + u'.';
        text[0] = text[0].toUpper();
    }
    if (text != code_->toPlainText()) {
        const int scrolled = code_->verticalScrollBar()->value();
        code_->setLineWrapMode(isRefused ? QPlainTextEdit::WidgetWidth : QPlainTextEdit::NoWrap);
        code_->setPlainText(text);
        code_->verticalScrollBar()->setValue(scrolled);
    }
    standIn_->setVisible(standsIn && !isRefused);
    for (QWidget* button : needingCode_) {
        button->setEnabled(!isRefused);
    }
}

void CodeView::save()
{
    const Language& language = languages()[language_->currentIndex()];
    const SaveRequest request{tr("Save the program"),
                              qt(session_.lesson().key),
                              {QStringLiteral("%1 (*.%2)").arg(qt(language.label), qt(language.suffix))}};
    askWhereToSave(this, request,
                   [this, bytes = code_->toPlainText().toUtf8()](const QString& path, qsizetype /*filter*/) {
                       if (!path.isEmpty()) {
                           busy_.run({tr("Saving…"), tr("The program was not saved.")},
                                     Worker::inOneGo([=, &store = store_] { store.writeBytes(path, bytes); }),
                                     [](bool /*isDone*/) {});
                       }
                   });
}

void CodeView::checkFile(const QString& path)
{
    check([&store = store_, path] { return store.readTable(path); });
}

void CodeView::check(const std::function<Table()>& read)
{
    const auto table = std::make_shared<std::optional<Table>>();
    const auto verdict = std::make_shared<Verdict>();
    verdict_->clear();
    asMeasurements_->hide();
    busy_.run(
        {tr("Checking…"), tr("The output was not checked."), true},
        [=, experiment = asShown(session_).experiment](Headway& /*headway*/) {
            return checkInto(read, experiment, table, verdict);
        },
        [=, this](bool isDone) {
            if (isDone) {
                verdict_->setPlainText(qt(verdictText(*verdict)));
                checked_ = table;
                asMeasurements_->show();
            }
        });
}

void CodeView::dragEnterEvent(QDragEnterEvent* event)
{
    event->setAccepted(event->mimeData()->urls().value(0).isLocalFile());
}

void CodeView::dropEvent(QDropEvent* event)
{
    checkFile(event->mimeData()->urls().value(0).toLocalFile());
}

} // namespace timestep
