#include "ui/guide/diagram.h"

#include "ui/scene/shape_painter.h"
#include "ui/theme/theme.h"
#include "workbench/formula/program.h"
#include "workbench/formula/read_formula.h"
#include "workbench/text/text.h"

#include <QPainter>

namespace timestep {

namespace {

constexpr Bounds diagramStage{{0, 10}, {0, 5}};

std::vector<Vec2> curveOf(const QString& formula, Interval across)
{
    Formulas formulas;
    const Term x = formulas.input();
    const Term y =
        readFormula(formulas, formula.toStdString(), {[x](const std::string& /*name*/) { return x; }});
    const Program program(formulas, {y});
    std::vector<double> registers = formulas.registers();
    std::vector<Vec2> points;
    constexpr int pieces = 120;
    for (int i = 0; i <= pieces; ++i) {
        registers[x] = across.low + across.size() * i / pieces;
        program.run(registers.data());
        points.push_back({registers[x], registers[y]});
    }
    return points;
}

Primitive shapeOf(const QString& line)
{
    static const std::map<QString, Role> roles{
        {"", Role::Ink},           {"body", Role::Part},      {"second", Role::Second},
        {"third", Role::Third},    {"ground", Role::Fixture}, {"tint", Role::Tint},
        {"dashed", Role::Guide},   {"grey", Role::Link},      {"v", Role::Velocity},
        {"a", Role::Acceleration}, {"force", Role::Force}};
    const QString words = line.section(u'|', 1).trimmed();
    const QStringList parts = line.section(u'|', 0, 0).split(u' ', Qt::SkipEmptyParts);
    const QString kind = parts[0].section(u':', 0, 0);
    const Role role = roles.at(parts[0].section(u':', 1));
    const auto number = [&](qsizetype i) { return parts.value(i).toDouble(); };
    std::vector<Vec2> points;
    for (qsizetype i = 1; i < parts.size(); i += 2) {
        points.push_back({number(i), number(i + 1)});
    }

    if (kind == u"ball") {
        return Disc{role, points.at(0), number(3)};
    }
    if (kind == u"box") {
        return Block{role, points.at(0), points.at(1), number(5) * degree};
    }
    if (kind == u"arrow") {
        return Arrow{role, points.at(0), points.at(1) - points.at(0), 0, words.toStdString()};
    }
    if (kind == u"spring") {
        return Coil{role, points.at(0), points.at(1), 0.25, 7};
    }
    if (kind == u"text") {
        return Caption{role, points.at(0), words.toStdString(), {}};
    }
    if (kind == u"area") {
        return Area{role, points};
    }
    if (kind == u"ring") {
        return Path{role, arc(points.at(0), number(3), 0, 2 * pi)};
    }
    if (kind != u"line" && kind != u"curve") {
        throw Refusal(tr("a diagram has no {}", quote(kind.toStdString())));
    }
    return Path{role, kind == u"line" ? points : curveOf(words, {number(1), number(2)})};
}

} // namespace

QImage drawDiagram(const QString& source, int width)
{
    constexpr int density = 2;
    const QRectF area(0, 0, width, width * diagramStage.y.size() / diagramStage.x.size());
    QImage image(area.size().toSize() * density, QImage::Format_RGB32);
    image.setDevicePixelRatio(density);
    image.fill(theme().canvas);

    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    const Camera camera(diagramStage, Frame::Space::Plane, area, {});
    const ArrowScales scales;
    Labels labels(area);
    ShapePainter shapes(painter, camera, labels, {0, false, &scales, true, sceneryOf(Backdrop::Paper)});
    for (const QString& line : source.split(u'\n', Qt::SkipEmptyParts)) {
        std::visit([&](const auto& shape) { shapes.paint(shape); }, shapeOf(line));
    }
    labels.paint(painter);
    return image;
}

} // namespace timestep
