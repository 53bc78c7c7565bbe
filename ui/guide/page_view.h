#pragma once

#include <QTextBrowser>

namespace timestep {

/// Markdown of the program's own, with a chapter's equations, diagrams and source. It follows no link by
/// itself.
class PageView : public QTextBrowser {
    Q_OBJECT

public:
    explicit PageView(int diagramWidth);

    /// It stays scrolled to where it is.
    void showPage(const QString& markdown);

    QVariant loadResource(int type, const QUrl& name) override;

protected:
    void changeEvent(QEvent* event) override;

private:
    QString expanded(QString markdown);

    int diagramWidth_;
    QString markdown_;
    std::vector<QImage> diagrams_;
};

} // namespace timestep
