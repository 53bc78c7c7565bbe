#pragma once

#include "ui/guide/guide.h"
#include "ui/guide/page_view.h"
#include "ui/model/session.h"

namespace timestep {

/// The guide and the chapter in a wide window.
void openChapter(QWidget* window, const LessonSpec& lesson);

/// The current lesson's guide, and its chapter under that.
class GuideView : public PageView {
    Q_OBJECT

public:
    explicit GuideView(Session& session);

signals:
    void codeWanted();

private:
    void follow(const QUrl& link);
    void showGuide();

    Session& session_;
    const LessonSpec* lesson_;
    std::string key_ = lesson_->key;
    std::set<std::size_t> revealed_;
};

} // namespace timestep
