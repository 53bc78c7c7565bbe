#include "ui/controls/lesson_list.h"

#include "ui/model/navigation.h"
#include "ui/theme/glyphs.h"
#include "ui/theme/widgets.h"

#include <QMenu>
#include <QVBoxLayout>

namespace timestep {
namespace {

class LessonButton : public QAbstractButton {
public:
    explicit LessonButton(const LessonSpec& lesson)
    {
        setObjectName(qt(lesson.key));
        setText(qt(lesson.title));
        setToolTip(plainTip(qt(lesson.summary)));
        setCheckable(true);
        setAutoExclusive(true);
        setCursor(Qt::PointingHandCursor);
        setFixedHeight(25);
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter painter(this);
        drawBox(painter, rect(), isChecked() ? theme().selection : QColor(),
                hasFocus() ? theme().accent : QColor(), cornerRadius);
        painter.setFont(typeface(isChecked() ? Type::Strong : Type::Body));
        painter.setPen(isChecked() ? theme().accent : theme().ink);
        painter.drawText(rect().adjusted(gap + 2, 0, 0, 0), Qt::AlignVCenter, text());
    }
};

} // namespace

void fillLessonMenu(QMenu& menu, const Catalogue& lessons, Session& session)
{
    std::string group = lessons.front().group;
    for (const LessonSpec& lesson : lessons) {
        if (std::exchange(group, lesson.group) != lesson.group) {
            menu.addSeparator();
        }
        addTick(menu, qt(lesson.title), lesson.key == session.lesson().key,
                [&session, &lesson] { switchTo(session, lesson); });
    }
}

LessonList::LessonList(const Catalogue& lessons, Session& session)
{
    setFrameShape(QFrame::NoFrame);
    setWidgetResizable(true);
    setFocusPolicy(Qt::NoFocus);
    setMinimumWidth(18 * gap);
    auto* body = new QWidget;
    auto* layout = new QVBoxLayout(body);
    layout->setContentsMargins(gap, 0, gap, gap);
    layout->setSpacing(1);
    std::string group;
    for (const LessonSpec& lesson : lessons) {
        if (std::exchange(group, lesson.group) != lesson.group) {
            QLabel* heading = headingLabel(qt(group));
            heading->setContentsMargins(gap + 2, 2 * gap, 0, gap / 2);
            layout->addWidget(heading);
        }
        auto* button = new LessonButton(lesson);
        layout->addWidget(button);
        const auto tick = [button, &session, &lesson] {
            button->setChecked(session.lesson().key == lesson.key);
        };
        tick();
        connect(&session, &Session::changed, button, tick);
        connect(button, &QAbstractButton::clicked, &session,
                [&session, &lesson] { switchTo(session, lesson); });
    }
    layout->addStretch();
    setWidget(body);
}

} // namespace timestep
