#include "app/commands/commands.h"
#include "app/commands/measured.h"
#include "app/commands/qt_start.h"
#include "app/files/disk_store.h"
#include "app/files/output.h"
#include "ui/export/picture.h"
#include "ui/export/recorder.h"
#include "ui/export/report.h"
#include "ui/theme/theme.h"
#include "workbench/text/names.h"
#include "workbench/text/write_number.h"

#include <QFileInfo>

namespace timestep {

namespace {

PictureFormat formatOf(const Arguments& arguments, QSize largest,
                       const std::vector<std::string>& captionChoices)
{
    return {arguments.size(PictureFormat::smallest, largest),
            arguments.number("text-size", {.limits = PictureFormat::textLimits}),
            arguments.choice("caption", captionChoices) == "on"};
}

} // namespace

int saveRecording(const Arguments& arguments)
{
    const Document document = arguments.document();
    const QString path = arguments.outputPath();
    if (!path.endsWith(u".gif", Qt::CaseInsensitive)) {
        throw Refusal(tr("record needs --output FILE.gif"));
    }
    const std::string of = arguments.choice("of", {"both", "scene", "graphs"});
    const double duration = arguments.number("duration", {.unit = "s", .limits = View::spanLimits})
                                .value_or(std::max(document.span(), document.time));
    Recorder recorder(document, duration,
                      of == "both"    ? Picture::Of::Both
                      : of == "scene" ? Picture::Of::Scene
                                      : Picture::Of::Graphs,
                      formatOf(arguments, Recorder::largestSize, {"off", "on"}));
    const auto application = startQt(false);
    applyTheme(false);
    while (recorder.advance()) {
    }
    DiskStore().writeBytes(path, recorder.finish());
    return 0;
}

int saveReport(const Arguments& arguments)
{
    const QString path = arguments.outputPath();
    if (!path.endsWith(u".pdf", Qt::CaseInsensitive)) {
        throw Refusal(tr("report needs --output FILE.pdf"));
    }
    Lecture lecture = arguments.opened() ? arguments.opened()->lecture : Lecture(arguments.document());
    lecture.stops[lecture.opensAt].document = arguments.document();
    if (arguments.text("stop")) {
        lecture.stops = {Stop(lecture.stops[lecture.opensAt])};
    }
    const auto application = startQt(false);
    applyTheme(false);
    Report pages(lecture, QFileInfo(path).completeBaseName());
    while (pages.advance()) {
    }
    DiskStore().writeBytes(path, pages.finish());
    return 0;
}

int savePlot(const Arguments& arguments)
{
    Document document = arguments.document();
    const QString path = arguments.outputPath();
    naming("--output", [&] { checkPictureName(path); });
    graphSignals(arguments, document);
    addMeasured(arguments, document, 1);

    std::vector<std::string> subjects{studyKeys.begin(), studyKeys.end()};
    subjects.insert(subjects.end(), {"scene", "both"});
    const PictureFormat format = formatOf(arguments, PictureFormat::largest, {"on", "off"});
    const std::size_t subject = findName(arguments.text("of").value_or(subjects[0]), subjects, tr("subject"));
    const auto duration = arguments.number("duration", {.unit = "s", .limits = View::spanLimits});
    const double seconds = duration.value_or(std::max(document.span(), document.time));

    Picture picture;
    if (subject > 0 && subject < studyKeys.size()) {
        Headway headway;
        document.view.study = static_cast<Study>(subject);
        document.time = seconds;
        picture = {.what = Picture::Of::Study,
                   .findings = std::make_shared<const Findings>(
                       complete(Laboratory().investigate(document, headway, duration)))};
    } else {
        Timeline timeline;
        Request request{
            std::make_shared<const Experiment>(document.experiment.recording(document.view.graphs)),
            document.view,
            seconds,
            {0, seconds},
            1600};
        picture = {subject == 0                  ? Picture::Of::Graphs
                   : subjects[subject] == "both" ? Picture::Of::Both
                                                 : Picture::Of::Scene,
                   std::make_shared<const Snapshot>(takeSnapshot(timeline, request))};
    }
    picture.format = format;
    std::string report;
    if (arguments.text("data") && picture.snapshot && !picture.snapshot->lanes.empty()) {
        const auto curve = std::ranges::find_if(picture.snapshot->graphs[0],
                                                [](const Curve& one) { return one.misfit.has_value(); });
        if (curve == picture.snapshot->graphs[0].end()) {
            throw Refusal(tr("--data: none of its times is inside the run, which is from 0 to {} s",
                             numberText(picture.snapshot->clock)));
        }
        report = fmt::format("{} points, RMS difference {:.6g}\n", curve->misfit->count, curve->misfit->rms);
        if (const std::size_t left = document.view.graphs[0].data->points.size() - curve->misfit->count;
            left > 0) {
            timestep::report(tr("points outside the run: {}", left));
        }
    }

    const auto application = startQt(false);
    applyTheme(false);
    DiskStore().writeBytes(path, bytesOf(picture, path));
    Output().write(report);
    return 0;
}

} // namespace timestep
