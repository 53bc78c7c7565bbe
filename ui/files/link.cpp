#include "ui/files/link.h"

#include "workbench/document/experiment_file.h"
#include "workbench/document/json.h"
#include "workbench/document/setup.h"
#include "workbench/text/names.h"
#include "workbench/text/text.h"

#include <QRegularExpression>
#include <QUrl>

namespace timestep {

namespace {

/// Deflate shrinks by 1,032 times at most, so no link holds more than a file may.
constexpr qsizetype longestLink = 80'000;

constexpr auto forAddresses = QByteArray::Base64UrlEncoding | QByteArray::OmitTrailingEquals;

/// qCompress starts with the size. A link leaves it out, so that it cannot claim a false one.
constexpr qsizetype sizeField = 4;

Lecture unpack(const std::string& packed, const Catalogue& lessons)
{
    const QByteArray json =
        qUncompress(QByteArray("\0\0\x10\0", sizeField) +
                    QByteArray::fromBase64(QByteArray::fromStdString(packed), forAddresses));
    if (json.isEmpty()) {
        throw Refusal(tr("its set-up is damaged, and may have been cut short"));
    }
    return readExperiment(json.toStdString(), lessons);
}

} // namespace

bool isLink(const QString& text)
{
    static const QRegularExpression link(R"(^\s*(https?://|timestep:)[^#\s]*#)",
                                         QRegularExpression::CaseInsensitiveOption);
    return link.match(text).hasMatch();
}

QString writeLink(const QString& site, const Document& document)
{
    const LessonSpec& lesson = *document.experiment.lesson;
    const QString start = site + "#lesson=" + QString::fromStdString(lesson.key);
    Document rewound = document;
    rewound.time = 0;
    for (const Preset& preset : lesson.presets) {
        if (openPreset(lesson, preset) == rewound) {
            return start + "&preset=" + QString::fromStdString(preset.key);
        }
    }
    const QByteArray json = QByteArray::fromStdString(OrderedJson::parse(writeExperiment(document)).dump());
    QString link = start + "&setup=" + qCompress(json, 9).mid(sizeField).toBase64(forAddresses);
    if (link.size() > longestLink) {
        throw Refusal(tr("this set-up is too large for a link; save it, and share the file"));
    }
    return link;
}

Lecture readLink(const QString& link, const Catalogue& lessons)
{
    if (link.size() > longestLink) {
        throw Refusal(tr("it can have at most {} characters", longestLink));
    }
    std::optional<Lecture> lecture;
    const LessonSpec* lesson = nullptr;
    Setup setup;
    for (const QString& part : link.trimmed().section(u'#', 1).split(u'&', Qt::SkipEmptyParts)) {
        const std::vector<std::string> keys{"lesson", "preset", "set",  "compare",
                                            "setup",  "file",   "stop", "present"};
        const std::string& key = keys[findName(part.section(u'=', 0, 0).toStdString(), keys, tr("option"))];
        const std::string value = QUrl::fromPercentEncoding(part.section(u'=', 1).toUtf8()).toStdString();
        if (key == "lesson") {
            lesson = &findByKey(value, lessons, tr("lesson"));
        } else if (key == "preset" || key == "set" || key == "compare") {
            setup.add(key, value);
        } else if (key == "setup") {
            lecture = unpack(value, lessons);
        } else if (key == "file") {
            throw Refusal(tr("it names the file {} on its site; open it in a browser, or download that file",
                             quote(value)));
        }
    }
    if (!lecture && lesson == nullptr) {
        throw Refusal(tr("it names no lesson"));
    }
    Lecture opened = lecture ? *std::move(lecture) : Lecture(openLesson(*lesson));
    opened.stops[opened.opensAt].document = withSetup(opened.opening(), setup);
    return opened;
}

} // namespace timestep
