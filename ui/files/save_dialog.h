#pragma once

#include <QWidget>

#include <optional>

namespace timestep {

struct SaveChoice {
    QString path;
    qsizetype filter;
};

/// Asks where to save. Each filter ends in "(*.suffix)" or "(*)". A name that has none of their suffixes,
/// such as "Week 3.1", is given that of the chosen one.
std::optional<SaveChoice> askWhereToSave(QWidget* window, const QString& title, const QString& name,
                                         const QStringList& filters, qsizetype usual = 0);

} // namespace timestep
