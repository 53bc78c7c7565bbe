#include "ui/guide/guide_view.h"

#include "ui/guide/pages.h"
#include "ui/guide/reader.h"
#include "ui/model/navigation.h"
#include "ui/theme/theme.h"

#include <QScrollBar>

namespace timestep {
GuideView::GuideView(Session& session) : PageView(33 * gap), session_(session), lesson_(&session.lesson())
{
    setAccessibleName(tr("Guide"));
    setFocusPolicy(Qt::TabFocus);
    connect(this, &QTextBrowser::anchorClicked, this, &GuideView::follow);
    connect(&session, &Session::changed, this, [this] {
        if (std::exchange(lesson_, &session_.lesson()) != &session_.lesson()) {
            if (std::exchange(key_, lesson_->key) !=
                lesson_->key) { // one may be reading it while typing a model
                revealed_.clear();
                verticalScrollBar()->setValue(0);
            }
            showGuide();
        }
    });
    showGuide();
}

void GuideView::follow(const QUrl& link)
{
    if (link.scheme() == u"wide") {
        openChapter(window(), *lesson_);
        return;
    }
    if (link.scheme() == u"code") {
        emit codeWanted();
        return;
    }
    const std::size_t prompt = link.path().toUInt();
    if (prompt >= Guide(*lesson_).prompts().size()) {
        return;
    }
    if (link.scheme() == u"try") {
        tryOut(session_, Guide(*lesson_).experiment(prompt), Guide(*lesson_).presetOf(prompt));
        return;
    }
    if (revealed_.erase(prompt) == 0) {
        revealed_.insert(prompt);
    }
    showGuide();
}

void GuideView::showGuide()
{
    const QString code =
        lesson_->law ? QStringLiteral(" \u2003 [%1](code:)").arg(tr("Show the code")) : QString();
    const QString links = QStringLiteral("[%1](wide:)%2\n\n").arg(tr("Open the chapter wide"), code);
    showPage(links + Guide(*lesson_).markdown(revealed_) + u'\n' + unbroken(chapterOf(lesson_->key)));
}

void openChapter(QWidget* window, const LessonSpec& lesson)
{
    openPage(window, qt(lesson.title), Guide(lesson).opening() + unbroken(chapterOf(lesson.key)));
}

} // namespace timestep
