#include "app/commands/commands.h"

#include "app/commands/qt_start.h"
#include "app/files/output.h"
#include "lessons/catalogue.h"
#include "workbench/text/names.h"
#include "workbench/text/text.h"

#include <QFileInfo>

#include <csignal>
#include <cstdio>

namespace timestep {
namespace {

struct Command {
    std::string key;
    int (*run)(const Arguments&);
    std::vector<std::string> options;
    int operands; ///< it needs just this many
};

std::string helpText()
{
    return tr(R"(Timestep shows how game physics works, and where it goes wrong.

Usage:
  timestep [WHAT] [--present]                    open the window
  timestep list [--format text|json|markdown]    the lessons
  timestep describe LESSON [--format text|json]  its parameters, signals and presets
  timestep run WHAT [--duration S | --steps N] [--every N] [--format csv|json]
      [--decimal point|comma] [--output FILE]    the numbers of a run
  timestep converge WHAT [--duration S] [--format csv|json]
      [--decimal point|comma] [--output FILE]    error against step, and each lane's order
  timestep sweep WHAT [--vary KEY] [--from A] [--to B] [--points N] [--show KEY] [--duration S]
      [--format csv|json] [--decimal point|comma] [--output FILE]
                                                 a result, or a last value, against a parameter
  timestep fit WHAT --data FILE [--columns TIME,VALUE] [--units TIME,VALUE] --signal NAME
      --vary KEY,KEY,... [--format text|json]    the values that best match measurements;
                                                 a key can also be time_shift or offset
  timestep plot WHAT [--duration S] [--signal NAME]...
      [--data FILE [--columns TIME,VALUE] [--units TIME,VALUE]]
      [--of graphs|scene|both|convergence|stability|scoreboard|sweep]
      [--size WxH] [--text-size PIXELS] [--caption on|off] --output FILE.png|.svg|.pdf
                                                 a figure for a report
  timestep record WHAT [--duration S] [--of both|scene|graphs] [--size 960x540]
      [--text-size PIXELS] [--caption off|on] --output FILE.gif
                                                 a looping animation for slides
  timestep screenshot WHAT [--time S] [--size 1600x900] [--theme light|dark] [--present]
      [--study NAME] [--tab NAME] --output FILE.png
                                                 a picture of the window
  timestep report WHAT --output FILE.pdf         every stop, with its question, answer and figures
  timestep code WHAT [--language cpp|csharp|javascript|python]
                                                 the first lane as a whole program
  timestep check WHAT --data FILE [--format text|json]
                                                 whether your program's table matches it
  timestep save WHAT [--output FILE.timestep]    an experiment file
  timestep --help | --version

Only the window needs a display. WHAT is a lesson's key, a .timestep file or a link, followed by any of:
  --stop N               start from one of a file's stops
  --preset NAME          start from one of the lesson's presets
  --set KEY=VALUE        set a parameter in every lane
  --compare KEY=A,B,C    one lane per value; repeated, the lists pair up by position

Examples:
  timestep euler --preset stiff-spring
  timestep run euler --set dt=1/60 --duration 5 --output spring.csv
  timestep converge orbit --compare integrator=verlet,rk4 --format json
  timestep sweep cannon --vary angle --show range
  timestep plot pendulum --set angle=30 --signal angle --data swing.csv --output report.pdf

Exit status: 0 done, 2 bad input, 1 anything else, such as a check that fails.
)");
}

int print(const std::string& text)
{
    Output().write(text);
    return 0;
}

int dispatch(const QStringList& words)
{
    if (words.contains(u"--help") || words.contains(u"-h") || words.value(0) == u"help") {
        return print(helpText());
    }
    if (words.contains(u"--version")) {
        return print("Timestep " TIMESTEP_VERSION "\n");
    }
    const std::vector<Command> commands{
        {"list", listLessons, {"format"}, 0},
        {"describe", describeLesson, {"format"}, 1},
        {"run",
         runExperiment,
         {"stop", "preset", "set", "compare", "duration", "steps", "every", "format", "decimal", "output"},
         1},
        {"plot",
         savePlot,
         {"stop", "preset", "set", "compare", "duration", "signal", "of", "data", "columns", "units", "size",
          "text-size", "caption", "output"},
         1},
        {"record",
         saveRecording,
         {"stop", "preset", "set", "compare", "duration", "of", "size", "text-size", "caption", "output"},
         1},
        {"fit",
         printFit,
         {"stop", "preset", "set", "compare", "data", "columns", "units", "signal", "vary", "format"},
         1},
        {"report", saveReport, {"stop", "preset", "set", "compare", "output"}, 1},
        {"code", printCode, {"stop", "preset", "set", "compare", "language"}, 1},
        {"check", printCheck, {"stop", "preset", "set", "compare", "data", "format"}, 1},
        {"save", saveExperiment, {"stop", "preset", "set", "compare", "output"}, 1},
        {"converge",
         printConvergence,
         {"stop", "preset", "set", "compare", "duration", "format", "decimal", "output"},
         1},
        {"sweep",
         printSweep,
         {"stop", "preset", "set", "compare", "vary", "from", "to", "points", "show", "duration", "format",
          "decimal", "output"},
         1},
        {"screenshot",
         takeScreenshot,
         {"stop", "preset", "set", "compare", "time", "size", "theme", "study", "tab", "present", "output"},
         1},
    };

    // A bare first word is a command or a lesson, and a slip in it could have meant either.
    const QString first = words.value(0);
    if (!first.isEmpty() && !first.startsWith(u'-') && Arguments({first}, {}, 1).file().isEmpty()) {
        std::vector<std::string> names = keysOf(commands);
        std::ranges::copy(keysOf(catalogue()), std::back_inserter(names));
        if (const auto found = findName(first.toStdString(), names, tr("command or lesson"));
            found < commands.size()) {
            const Command& command = commands[found];
            const Arguments arguments(words.mid(1), command.options, command.operands);
            if (command.operands > 0 && arguments.operand().isEmpty()) {
                throw Refusal(
                    tr("{0} needs a lesson, as in: timestep {0} {1}", command.key, firstLesson().key));
            }
            return command.run(arguments);
        }
    }
    return openWindow(Arguments(words, {"stop", "preset", "set", "compare", "present"}, 1));
}

} // namespace

void report(std::string_view message)
{
    std::fputs(fmt::format("timestep: {}\n", message).c_str(), stderr);
}

int runProgram(int argc, char** argv, void (*complain)(std::string_view))
{
#ifdef SIGPIPE
    std::signal(SIGPIPE, SIG_IGN); // a closed pipe then fails the write, and the program ends in good order
#endif
    QStringList words;
    for (int i = 1; i < argc; ++i) {
        words.append(QString::fromLocal8Bit(argv[i]));
    }
    loadTranslation();
    try {
        return dispatch(words);
    } catch (const ReaderLeft&) {
        return 0;
    } catch (const Refusal& refusal) {
        complain(refusal.what());
        return 2;
    } catch (const std::exception& error) {
        complain(error.what());
        return 1;
    }
}

} // namespace timestep
