#include "ui/export/picture.h"

#include "ui/export/graph_sheet.h"
#include "ui/lab/step_sheet.h"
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

/// Without its empty lines, or those of a model's own guide.
std::string onOneLine(const std::string& text)
{
    std::vector<std::string> lines = split(text, '\n');
    std::erase_if(lines, [](const std::string& line) {
        return trimmed(line).empty() || trimmed(line).starts_with('>');
    });
    return joined(lines, "; ");
}

/// What a problem would give of a small scene: each mass and how it starts, and each stiffness.
std::vector<std::string> givensOf(const Scene& scene)
{
    constexpr std::size_t most = 8;
    const auto pair = [](Vec2 v) { return fmt::format("({},\u00a0{})", numberText(v.x), numberText(v.y)); };
    std::vector<std::string> givens;
    for (std::size_t i = 0; i < scene.bodies.size() && givens.size() <= most; ++i) {
        if (const BodySpec& body = *scene.bodies[i]; body.type == BodyType::Dynamic) {
            givens.push_back(tr("{}: {}\u00a0kg from {}\u00a0m", scene.nameOf(static_cast<int>(i)),
                                numberText(body.mass), pair(body.position)) +
                             (body.velocity == Vec2{} ? "" : tr(" at {}\u00a0m/s", pair(body.velocity))));
        }
    }
    for (std::size_t i = 0; i < scene.springs.size() && givens.size() <= most; ++i) {
        const SpringSpec& spring = scene.springs[i];
        givens.push_back(tr("{}: {}\u00a0N/m", spring.name.empty() ? tr("Spring") : spring.name,
                            numberText(spring.stiffness)));
    }
    return givens.size() > most ? std::vector<std::string>() : givens;
}

/// A value that was changed during the run is given as it began and as it is at t.
QString captionOf(const Experiment& experiment, double t)
{
    std::vector<std::pair<Parameters, Parameters>> lanes;
    for (std::size_t lane = 0; lane < experiment.lanes.size(); ++lane) {
        lanes.emplace_back(experiment.parametersAt(0).with(experiment.overridesAt(lane, 0)),
                           experiment.parametersAt(t).with(experiment.overridesAt(lane, t)));
    }
    std::vector<std::string> parts =
        experiment.scene ? givensOf(*experiment.scene) : std::vector<std::string>();
    for (const ParameterSpec& spec : experiment.lesson->parameters) {
        const auto textIn = [&](const Parameters& values) {
            const std::string text = spec.text(values.at(spec.key));
            return spec.isNumber() ? replaced(text, " ", "\u00a0") : onOneLine(text);
        };
        std::vector<std::string> texts;
        for (const auto& [first, last] : lanes) {
            if (!spec.cosmetic && (!spec.matters || spec.matters(last))) {
                texts.push_back(textIn(first) + (textIn(first) == textIn(last) ? "" : " → " + textIn(last)));
            }
        }
        if (!texts.empty()) {
            const bool areAlike = std::ranges::count(texts, texts[0]) == std::ssize(texts);
            parts.push_back(tr("{}: {}", spec.label, areAlike ? texts[0] : joined(texts, ", ")));
        }
    }
    if (const std::size_t inputs = experiment.inputs.countUpTo(t); inputs > 0) {
        parts.push_back(tr("Changes during the run: {}", inputs));
    }
    return qt(fmt::format("{}. {}.", experiment.lesson->title, joined(parts, " · ")));
}

QString captionOf(const Picture& picture)
{
    if (!picture.format.hasCaption) {
        return {};
    }
    if (picture.what != Picture::Of::Study) {
        const double t = picture.snapshot->clock;
        return captionOf(picture.snapshot->experiment(), t) +
               (picture.what == Picture::Of::Graphs ? "" : qt(tr(" At {} s.", numberText(t, 6))));
    }
    const Document& studied = picture.findings->document;
    return captionOf(studied.experiment, studied.time) +
           (studied.view.study != Study::Scoreboard
                ? ""
                : qt(tr(" At {} s. An error is the largest in any position or velocity, in SI units.",
                        numberText(studied.time, 6))));
}

/// A picture laid out in points, always in the light theme.
class Page {
public:
    explicit Page(const Picture& picture) : picture_(picture), caption_(captionOf(picture))
    {
        const PictureFormat& format = picture.format;
        constexpr double smallType = 12;
        const double width = format.size ? format.size->width() : pageWidth;
        scale_ = format.textSize ? *format.textSize / smallType : std::max(1.0, width / pageWidth);
        // However large the type, something of the picture must be left.
        scale_ = std::min({scale_, width / PictureFormat::smallest.width(),
                           format.size
                               ? format.size->height() / static_cast<double>(PictureFormat::smallest.height())
                               : scale_});
        if (picture.what == Picture::Of::Graphs || picture.what == Picture::Of::Both) {
            graphs_ = graphSheet(*picture.snapshot, picture.graph);
        }
        body_ = {pageMargin, pageMargin, qRound(width / scale_) - 2 * pageMargin, 1};
        const int foot = caption_.isEmpty() ? 0
                                            : gap + QFontMetrics(typeface(Type::Small))
                                                        .boundingRect(body_, Qt::TextWordWrap, caption_)
                                                        .height();
        const int around = 2 * pageMargin + foot;
        body_.setHeight(format.size ? std::max(10 * gap, qRound(format.size->height() / scale_) - around)
                                    : usualHeight());
        size_ = format.size.value_or(QSize(pageWidth, qRound(scale_ * (body_.height() + around))));
        divide();
    }

    /// In pixels, or on paper in points.
    QSize size() const { return size_; }
    /// Of those, for each of the picture's own.
    double scale() const { return scale_; }
    QRect rect() const { return QRectF(QPointF(), QSizeF(size_) / scale_).toAlignedRect(); }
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
        if (picture_.what == Picture::Of::Study) {
            paintFindings(painter, *picture_.findings, body_);
        } else if (picture_.what == Picture::Of::Arithmetic) {
            paintSteps(painter, *picture_.snapshot, body_);
        } else if (picture_.what != Picture::Of::Graphs) {
            paintLegend(painter, laneLegend(*picture_.snapshot), body_);
            paintScene(painter, *picture_.snapshot, scene_, withPanes);
            for (std::size_t pane = 0; withPanes && pane < scene_.panes.size(); ++pane) {
                paintRuler(painter, scene_.panes[pane]);
            }
        }
        paintSheet(painter, graphs_, forGraphs_);
        painter.setFont(typeface(Type::Small));
        painter.setPen(theme().muted);
        painter.drawText(QRect(body_.left(), body_.bottom() + gap, body_.width(), rect().height()),
                         Qt::TextWordWrap, caption_);
    }

private:
    int usualHeight() const
    {
        const auto charts = static_cast<int>(graphs_.charts.size());
        switch (picture_.what) {
        case Picture::Of::Graphs:
            return charts > 1 ? 40 + 210 * charts : 420;
        case Picture::Of::Arithmetic:
            return qCeil(heightPainted(
                [this](QPainter& painter) { return paintSteps(painter, *picture_.snapshot, body_); }));
        case Picture::Of::Study:
            return picture_.findings->document.view.study == Study::Scoreboard
                       ? 4 * gap *
                             (1 + static_cast<int>(shownLanes(picture_.findings->document.experiment).size()))
                       : 420;
        default:
            return 500;
        }
    }

    /// The scene and the graphs are arranged as they are in the window.
    void divide()
    {
        forGraphs_ = body_;
        const auto charts = static_cast<int>(graphs_.charts.size());
        if (picture_.what != Picture::Of::Scene && picture_.what != Picture::Of::Both) {
            graphs_.columns =
                charts > 1 && body_.height() < 110 * charts && body_.width() > 220 * charts ? charts : 1;
            return;
        }
        const Snapshot& snapshot = *picture_.snapshot;
        const std::vector<LegendItem> lanes = laneLegend(snapshot);
        QRect room = body_.adjusted(
            0, qCeil(heightPainted([&](QPainter& painter) { return paintLegend(painter, lanes, body_); })), 0,
            0);
        if (charts > 0) {
            graphs_.legend.erase(graphs_.legend.begin(), graphs_.legend.begin() + std::ssize(lanes));
            const Arrangement arrangement = arrangementOf(snapshot.experiment(), snapshot.request.view);
            forGraphs_ = room;
            if (arrangement == Arrangement::Wide) {
                room.setHeight(room.height() / 2);
                forGraphs_.setTop(room.bottom() + gap);
                graphs_.columns = std::min(charts, 4);
            } else {
                room.setWidth(room.width() * (arrangement == Arrangement::Tall ? 50 : 64) / 100);
                forGraphs_.setLeft(room.right() + 2 * gap);
            }
        }
        scene_ = layOutScene(snapshot, room, commonStage(snapshot), {});
        for (Pane& pane : scene_.panes) {
            pane.showsHandles = false;
        }
    }

    ScopedTheme paper_{false};
    const Picture& picture_;
    QString caption_;
    double scale_ = 1;
    QSize size_;
    Sheet graphs_;
    SceneLayout scene_;
    QRect body_;
    QRect forGraphs_;
};

QByteArray svgOf(const QRect& area, QSize size, const std::function<void(QPainter&)>& paint)
{
    QBuffer buffer;
    QSvgGenerator svg;
    svg.setOutputDevice(&buffer);
    svg.setSize(size);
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
    QByteArray whole =
        svgOf(page.rect(), page.size(), [&](QPainter& painter) { page.paint(painter, false); });
    for (const Pane& pane : page.scene().panes) {
        const QRect area = pane.area.toRect();
        const QByteArray inner = svgOf(area, area.size(), [&](QPainter& painter) {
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
    const int density = picture.format.size ? 1 : 2;
    QImage image(page.size() * density, QImage::Format_RGB32);
    image.setDevicePixelRatio(density);
    QPainter painter(&image);
    painter.scale(page.scale(), page.scale());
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
    pdf.setPageLayout({QPageSize(page.size(), {}, QPageSize::ExactMatch), QPageLayout::Portrait, {}});
    QPainter painter(&pdf);
    painter.scale(page.scale(), page.scale());
    page.paint(painter);
    painter.end();
    return buffer.data();
}

} // namespace timestep
