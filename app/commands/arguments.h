#pragma once

#include "ui/model/file_link.h"
#include "workbench/run/experiment.h"

#include <QCommandLineParser>

#include <QSize>
#include <optional>

namespace timestep {

/// What was typed after a command's name. Every mistake in it is a refusal.
class Arguments {
public:
    /// `options` are those that the command takes, each with a value.
    Arguments(const QStringList& words, const std::vector<std::string>& options, int mostOperands);

    std::optional<std::string> text(const char* option) const;
    std::optional<double> number(const char* option, const ParameterSpec& spec) const;

    /// The value of --size.
    std::optional<QSize> size(QSize least, QSize most) const;

    /// The option's value among `choices`, of which the first is the default.
    std::string choice(const char* option, const std::vector<std::string>& choices) const;

    /// The word that is no option: a lesson's key or a file.
    QString operand() const { return parser_.positionalArguments().value(0); }

    /// The experiment file that the operand names; empty if it names a lesson.
    QString file() const;

    /// The lesson or file, with --stop, --preset, --set and --compare applied.
    /// A --set of one of `others` that is no parameter of the lesson is left to the caller.
    Document document(const std::vector<std::string>& others = {}) const;
    /// The last that --set gives to this key.
    std::optional<std::string> valueSet(const std::string& key) const;
    /// The file that is named, if one is, opening at any `--stop`.
    const std::optional<OpenedFile>& opened() const;

    /// The value of --output; empty for standard output.
    QString outputPath() const;
    /// Rather than CSV: by --format, or else by the name of the output.
    bool wantsJson() const;
    bool wantsDecimalComma() const { return choice("decimal", {"point", "comma"}) == "comma"; }

    std::vector<std::string> all(const char* option) const;
    bool presents() const { return parser_.isSet(QStringLiteral("present")); }

private:
    Document start() const;

    QCommandLineParser parser_;
    mutable std::optional<OpenedFile> opened_; ///< it is read only once
};

} // namespace timestep
