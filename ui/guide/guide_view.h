#pragma once

#include "ui/guide/guide.h"
#include "ui/model/session.h"

#include <QTextBrowser>

namespace timestep {

/// The current lesson's guide.
class GuideView : public QTextBrowser {
    Q_OBJECT

public:
    explicit GuideView(Session& session);

protected:
    void changeEvent(QEvent* event) override;

private:
    void follow(const QUrl& link);
    void showPage();

    Session& session_;
    const LessonSpec* lesson_;
    std::string key_ = lesson_->key;
    std::set<std::size_t> revealed_;
};

} // namespace timestep
