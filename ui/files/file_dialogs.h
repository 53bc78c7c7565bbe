#pragma once

// Asking the user about files. `ui/platform` has these for the desktop and for the browser.

#include <QStringList>
#include <QWidget>
#include <functional>

namespace timestep {

/// Newest first.
QStringList recentFiles();
void noteRecent(const QString& path);

/// For the address that a link is to start with.
void askForSite(QWidget* window, const std::function<void(const QString&)>& then);

void askWhatToOpen(QWidget* window, const QString& title, const QString& filters,
                   const std::function<void(const QString&)>& ifChosen);

struct SaveRequest {
    QString title;
    QString name;
    /// Each ends in "(*.suffix)" or "(*)". A name that has none of their suffixes, such as "Week 3.1", is
    /// given that of the chosen one.
    QStringList filters;
    qsizetype usual = 0;

    QString withSuffix(const QString& typed, qsizetype filter) const
    {
        const auto suffixOf = [](const QString& each) { return each.section(u'*', -1).chopped(1); };
        const bool hasOne = std::ranges::any_of(filters, [&](const QString& each) {
            return !suffixOf(each).isEmpty() && typed.endsWith(suffixOf(each), Qt::CaseInsensitive);
        });
        return hasOne ? typed : typed + suffixOf(filters[filter]);
    }
};

/// `then` is given the path, which is empty if none was chosen, and the number of the filter.
void askWhereToSave(QWidget* window, const SaveRequest& request,
                    const std::function<void(const QString&, qsizetype)>& then);

} // namespace timestep
