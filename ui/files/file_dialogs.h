#pragma once

#include <QStringList>
#include <QWidget>
#include <functional>

namespace timestep {

/// Newest first.
QStringList recentFiles();
void noteRecent(const QString& path);

void askWhatToOpen(QWidget* window, const QString& title, const QString& filters,
                   const std::function<void(const QString&)>& ifChosen);

struct SaveRequest {
    QString title;
    QString name;
    /// Each ends in "(*.suffix)" or "(*)". A name that has none of their suffixes, such as "Week 3.1", is
    /// given that of the chosen one.
    QStringList filters;
    qsizetype usual = 0;
};

/// `then` is given the path, which is empty if none was chosen, and the number of the filter.
void askWhereToSave(QWidget* window, const SaveRequest& request,
                    const std::function<void(const QString&, qsizetype)>& then);

} // namespace timestep
