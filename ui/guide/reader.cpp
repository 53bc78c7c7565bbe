#include "ui/guide/reader.h"

#include "ui/guide/page_view.h"
#include "ui/guide/pages.h"
#include "ui/theme/theme.h"
#include "ui/theme/widgets.h"

#include <QBoxLayout>
#include <QDialog>
#include <QScrollBar>
#include <QTextBlock>

namespace timestep {

namespace {

void follow(PageView& page, const QUrl& link)
{
    if (const QString markdown = manualPage(link.path()); !markdown.isEmpty()) {
        page.showPage(markdown);
        page.verticalScrollBar()->setValue(0);
    }
    for (QTextBlock block = page.document()->begin(); link.hasFragment() && block.isValid();
         block = block.next()) {
        if (block.blockFormat().headingLevel() > 0 &&
            block.text().toLower().replace(u' ', u'-') == link.fragment()) {
            page.verticalScrollBar()->setValue(page.verticalScrollBar()->value() +
                                               page.cursorRect(QTextCursor(block)).top() - gap);
        }
    }
}

} // namespace

void openPage(QWidget* window, const QString& title, const QString& markdown)
{
    delete window->findChild<QDialog*>("reader");
    auto* dialog = new QDialog(window);
    dialog->setObjectName("reader");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(title);
    dialog->resize(QSize(112 * gap, 110 * gap).boundedTo(window->size() - QSize(4 * gap, 6 * gap)));

    auto* page = new PageView(56 * gap);
    page->setAccessibleName(title);
    page->document()->setDocumentMargin(4 * gap);
    QObject::connect(page, &PageView::anchorClicked, page, [page](const QUrl& link) { follow(*page, link); });
    auto* contents = new FlatButton(FlatButton::Look::Link, PageView::tr("The manual's contents"));
    QObject::connect(contents, &FlatButton::clicked, page, [page] { page->showPage(manualContents()); });

    auto* column = new QVBoxLayout(dialog);
    column->setContentsMargins(0, 0, 0, gap / 2);
    column->addWidget(page);
    column->addWidget(contents, 0, Qt::AlignHCenter);
    page->showPage(markdown);
    dialog->show();
}

} // namespace timestep
