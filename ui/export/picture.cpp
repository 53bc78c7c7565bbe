#include "ui/export/picture.h"

#include "ui/export/graph_sheet.h"
#include "ui/lab/study_sheets.h"
#include "ui/scene/ruler.h"
#include "ui/scene/scene_layout.h"
#include "ui/theme/theme.h"
#include "workbench/text/write_number.h"

#include <QBuffer>
#include <QPdfWriter>
#include <QRegularExpression>
#include <QSvgGenerator>

namespace timestep {

namespace {

constexpr int pageWidth = 900;
constexpr int pageMargin = 2 * gap;

QString captionOf(const Experiment& experiment, double t)
{
    const Parameters values = experiment.parametersAt(0);
    const std::vector<std::string> compared = experiment.comparedKeys();
    std::vector<std::string> parts;
    for (const ParameterSpec& spec : experiment.lesson->parameters) {
        std::vector<std::string> texts;
        for (std::size_t lane = 0; lane < experiment.lanes.size() && !spec.cosmetic; ++lane) {
            const Parameters own = values.with(experiment.lanes[lane].overrides);
            if ((!spec.matters || spec.matters(own)) &&
                (texts.empty() || std::ranges::count(compared, spec.key) > 0)) {
                texts.push_back(replaced(spec.text(own.at(spec.key)), "\n", "; "));
            }
        }
        if (!texts.empty()) {
            parts.push_back(tr("{}: {}", spec.label, joined(texts, ", ")));
        }
    }
    if (const std::size_t inputs = experiment.inputs.countUpTo(t); inputs > 0) {
        parts.push_back(tr("Changes during the run: {}", inputs));
    }
    return qt(fmt::format("{}. {}.", experiment.lesson->title, joined(parts, " · ")));
}

/// A picture laid out in points, always in the light theme.
class Page {
public:
    explicit Page(const Picture& picture) : picture_(picture)
    {
        const bool isStudy = picture.what == Picture::Of::Study;
        caption_ = isStudy ? captionOf(picture.findings->document.experiment, picture.findings->document.time)
                           : captionOf(picture.snapshot->experiment(), picture.snapshot->clock);
        if (picture.what == Picture::Of::Graphs) {
            graphs_ = graphSheet(*picture.snapshot, picture.graph);
        }
        const auto charts = static_cast<int>(graphs_.charts.size());
        body_ = {pageMargin, pageMargin, pageWidth - 2 * pageMargin,
                 charts > 1                           ? 40 + 210 * charts
                 : picture.what == Picture::Of::Scene ? 500
                                                      : 420};
        if (isStudy && picture.findings->document.view.study == Study::Scoreboard) {
            const Document& scored = picture.findings->document;
            caption_ += qt(tr(" At {} s. An error is the largest in any position or velocity, in SI units.",
                              numberText(scored.time, 6)));
            body_.setHeight(4 * gap * (1 + static_cast<int>(shownLanes(scored.experiment).size())));
        }
        if (picture.what == Picture::Of::Scene) {
            caption_ += qt(tr(" At {} s.", numberText(picture.snapshot->clock, 6)));
            scene_ = layOutScene(*picture.snapshot, body_.adjusted(0, 5 * gap, 0, 0),
                                 commonStage(*picture.snapshot), {});
        }
        foot_ = QFontMetrics(typeface(Type::Small))
                    .boundingRect(body_.translated(0, body_.height() + gap), Qt::TextWordWrap, caption_);
    }

    QRect rect() const { return {0, 0, pageWidth, foot_.bottom() + 2 * pageMargin}; }
    const SceneLayout& scene() const { return scene_; }

    void paintRuler(QPainter& painter, const Pane& pane) const
    {
        if (const View& view = picture_.snapshot->request.view; view.shows(Layer::Ruler)) {
            Ruler::in(view, scene_.panes[0].camera).paint(painter, pane.camera);
        }
    }

    void paint(QPainter& painter, bool withPanes = true) const
    {
        painter.fillRect(rect(), theme().canvas);
        if (picture_.what == Picture::Of::Scene) {
            paintLegend(painter, laneLegend(*picture_.snapshot), body_);
            paintScene(painter, *picture_.snapshot, scene_, withPanes);
            for (std::size_t pane = 0; withPanes && pane < scene_.panes.size(); ++pane) {
                paintRuler(painter, scene_.panes[pane]);
            }
        } else if (picture_.what == Picture::Of::Study) {
            paintFindings(painter, *picture_.findings, body_);
        } else {
            paintSheet(painter, graphs_, body_);
        }
        painter.setFont(typeface(Type::Small));
        painter.setPen(theme().muted);
        painter.drawText(QRect(foot_.topLeft(), QSize(body_.width(), foot_.height() + 2 * pageMargin)),
                         Qt::TextWordWrap, caption_);
    }

private:
    PaperTheme paper_;
    const Picture& picture_;
    QString caption_;
    Sheet graphs_;
    SceneLayout scene_;
    QRect body_;
    QRect foot_;
};

QByteArray svgOf(const QRect& area, const std::function<void(QPainter&)>& paint)
{
    QBuffer buffer;
    QSvgGenerator svg;
    svg.setOutputDevice(&buffer);
    svg.setSize(area.size());
    svg.setViewBox(area);
    svg.setResolution(72);
    svg.setTitle("Timestep");
    svg.setDescription({});
    QPainter painter(&svg);
    paint(painter);
    painter.end();
    // Qt passes on the characters that XML forbids, if a user's text has any.
    static const QRegularExpression forbidden(
        QStringLiteral(R"([\x00-\x08\x0B\x0C\x0E-\x1F\x{FFFE}\x{FFFF}])"));
    return QString::fromUtf8(buffer.data()).replace(forbidden, QStringLiteral(" ")).toUtf8();
}

/// Qt's SVG has no clipping, so each pane of a scene goes in an <svg> of its own, which clips.
QByteArray svgOf(const Page& page, const Picture& picture)
{
    QByteArray whole = svgOf(page.rect(), [&](QPainter& painter) { page.paint(painter, false); });
    for (const Pane& pane : page.scene().panes) {
        const QRect area = pane.area.toRect();
        const QByteArray inner = svgOf(area, [&](QPainter& painter) {
            paintPane(painter, *picture.snapshot, pane);
            page.paintRuler(painter, pane);
        });
        const QString opening =
            QStringLiteral(R"(<svg x="%1" y="%2" width="%3" height="%4" viewBox="%1 %2 %3 %4">)")
                .arg(area.x())
                .arg(area.y())
                .arg(area.width())
                .arg(area.height());
        whole.insert(whole.lastIndexOf("</svg>"), opening.toUtf8() + inner.mid(inner.indexOf("<defs>")));
    }
    return whole;
}

} // namespace

QImage imageOf(const Picture& picture)
{
    const Page page(picture);
    QImage image(page.rect().size() * 2, QImage::Format_RGB32);
    image.setDevicePixelRatio(2);
    QPainter painter(&image);
    page.paint(painter);
    return image;
}

void checkPictureName(const QString& path)
{
    if (!QStringList{".png", ".svg", ".pdf"}.contains(path.right(4), Qt::CaseInsensitive)) {
        throw Refusal(tr("a picture's name must end in .png, .svg or .pdf"));
    }
}

QByteArray bytesOf(const Picture& picture, const QString& path)
{
    checkPictureName(path);
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    if (path.endsWith(u".png", Qt::CaseInsensitive)) {
        imageOf(picture).save(&buffer, "PNG");
        return buffer.data();
    }
    const Page page(picture);
    if (path.endsWith(u".svg", Qt::CaseInsensitive)) {
        return svgOf(page, picture);
    }
    QPdfWriter pdf(&buffer);
    pdf.setCreator("Timestep");
    pdf.setResolution(72);
    pdf.setPageLayout({QPageSize(page.rect().size(), {}, QPageSize::ExactMatch), QPageLayout::Portrait, {}});
    QPainter painter(&pdf);
    page.paint(painter);
    painter.end();
    return buffer.data();
}

} // namespace timestep
