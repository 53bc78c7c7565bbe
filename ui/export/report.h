#pragma once

#include "workbench/document/lecture.h"
#include "workbench/run/timeline.h"

#include <QTextDocument>

namespace timestep {

/// One PDF of every stop: its words but for the private ones, its figures and its settings.
class Report {
public:
    Report(Lecture lecture, QString title);

    /// A little more of the work. False once there is none left.
    bool advance();
    double progress() const
    {
        return static_cast<double>(next_) / static_cast<double>(lecture_.stops.size());
    }
    QByteArray finish();

private:
    /// A user's note may name a picture, which is never loaded.
    struct Pages : QTextDocument {
        QVariant loadResource(int type, const QUrl& name) override;
    };

    void addWords(const QString& heading, const std::string& words);
    void addStop(const Stop& stop, const QImage& figure);

    Lecture lecture_;
    QString title_;
    std::size_t next_ = 0;
    Timeline timeline_;
    std::shared_ptr<const Experiment> running_;
    Pages pages_;
};

} // namespace timestep
