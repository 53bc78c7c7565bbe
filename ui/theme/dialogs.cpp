#include "ui/theme/dialogs.h"

#include <QDialogButtonBox>
#include <QInputDialog>

namespace timestep {

void showDialog(QDialog* dialog, const std::function<void(int)>& then)
{
    // Queued, so that it has closed before any next one opens.
    const auto finish = [dialog, then](int result) {
        if (then) {
            then(result);
        }
        dialog->deleteLater();
    };
    QObject::connect(dialog, &QDialog::finished, dialog, finish,
                     Qt::ConnectionType(Qt::QueuedConnection | Qt::SingleShotConnection));
    // In a browser, opening moves the focus to the first button, which may be Discard.
    QWidget* const chosen = dialog->focusWidget();
    dialog->open();
    if (chosen != nullptr) {
        chosen->setFocus();
    }
}

void showForm(QFormLayout* form, const std::function<void()>& ifAccepted)
{
    auto* dialog = static_cast<QDialog*>(form->parentWidget());
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    form->addRow(buttons);
    QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    showDialog(dialog, [ifAccepted](int result) {
        if (result == QDialog::Accepted) {
            ifAccepted();
        }
    });
}

QMessageBox* newMessage(QWidget* window, const QString& text, QMessageBox::StandardButtons buttons,
                        QMessageBox::Icon icon)
{
    auto* message = new QMessageBox(icon, QStringLiteral("Timestep"), text, buttons, window);
    message->setTextFormat(Qt::PlainText);
    return message;
}

void warn(QWidget* window, const QString& text)
{
    showDialog(newMessage(window, text, QMessageBox::Ok, QMessageBox::Warning));
}

void inform(QWidget* window, const QString& text)
{
    showDialog(newMessage(window, text, QMessageBox::Ok));
}

void askForText(QWidget* window, const QString& title, const QString& prompt, const QString& text,
                const std::function<void(const QString&)>& ifAccepted)
{
    auto* dialog = new QInputDialog(window);
    dialog->setWindowTitle(title);
    dialog->setLabelText(prompt);
    dialog->setTextEchoMode(QLineEdit::Normal); // which makes its field
    dialog->findChild<QLineEdit*>()->setMaxLength(1'000'000);
    dialog->setTextValue(text);
    showDialog(dialog, [dialog, ifAccepted](int result) {
        if (result == QDialog::Accepted) {
            ifAccepted(dialog->textValue());
        }
    });
}

} // namespace timestep
