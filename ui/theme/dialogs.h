#pragma once

#include <QDialog>
#include <QFormLayout>
#include <QMessageBox>
#include <functional>

namespace timestep {

// No dialog has an event loop of its own, which a browser cannot give it. Each returns at once, and says what
// is to happen when it has been answered.

/// Shows a new dialog over its parent's window, and deletes it after `then` has had its result.
void showDialog(QDialog* dialog, const std::function<void(int result)>& then = {});
/// Adds OK and Cancel to a dialog that is a form, and shows it.
void showForm(QFormLayout* form, const std::function<void()>& ifAccepted);

/// A message that is only text, to which buttons can be added.
QMessageBox* newMessage(QWidget* window, const QString& text, QMessageBox::StandardButtons buttons,
                        QMessageBox::Icon icon = QMessageBox::NoIcon);
void warn(QWidget* window, const QString& text);
void inform(QWidget* window, const QString& text);
void askForText(QWidget* window, const QString& title, const QString& prompt, const QString& text,
                const std::function<void(const QString&)>& ifAccepted);

} // namespace timestep
