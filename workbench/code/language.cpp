#include "workbench/code/language.h"

#include <cctype>

namespace timestep {

namespace {

std::string withoutF(const std::string& name)
{
    return name == "fabs" || name == "fmin" || name == "fmax" ? name.substr(1) : name;
}

Language cpp()
{
    return {.key = "cpp",
            .label = "C++",
            .suffix = "cpp",
            .comment = "//",
            .opening = "#include <cmath>\n#include <cstdio>\n#include <tuple>\n\nnamespace simulation {\n",
            .closing = "\n} // namespace simulation\n\nint main() {\n    simulation::run();\n}",
            .depth = 0,
            .end = ";",
            .open = " {",
            .close = "}",
            .constant = "const double {} = {}",
            .variable = "double {} = {}",
            .flag = "bool {} = {}",
            .variables = "auto [{}] = {}",
            .assignments = "std::tie({}) = {}",
            .tuple = "std::make_tuple({})",
            .function = "{2} {0}({1})",
            .parameter = "double {}",
            .tupleType = "std::tuple<{}>",
            .main = "void run()",
            .ifHead = "if ({})",
            .whileHead = "while ({})",
            .forHead = "for (long long {0} = 0; {0} < {1}; {0}++)",
            .choice = "{0} ? {1} : {2}",
            .both = "&&",
            .either = "||",
            .negation = "!",
            .printText = "std::puts(\"{}\")",
            .printNumbers = R"(std::printf("{1}\n", {0}))",
            .math = [](const std::string& name) { return "std::" + name; }};
}

Language csharp()
{
    Language own = cpp();
    own.key = "csharp";
    own.label = "C#";
    own.suffix = "cs";
    own.opening = "using System;\nusing System.Globalization;\n\nstatic class Simulation {";
    own.closing = "\n    static void Main() {\n        CultureInfo.CurrentCulture = "
                  "CultureInfo.InvariantCulture; // for decimal points\n        Run();\n    }\n}";
    own.depth = 1;
    own.variables = "var ({}) = {}";
    own.assignments = "({}) = {}";
    own.tuple = own.tupleType = "({})";
    own.function = "static {2} {0}({1})";
    own.main = "static void Run()";
    own.forHead = "for (long {0} = 0; {0} < {1}; {0}++)";
    own.printText = "Console.WriteLine(\"{}\")";
    own.printNumbers = "Console.WriteLine(string.Join(\",\", {0}))";
    own.math = [](const std::string& name) {
        std::string capitalised = withoutF(name);
        capitalised[0] = static_cast<char>(std::toupper(capitalised[0]));
        return "Math." + capitalised;
    };
    return own;
}

Language javascript()
{
    Language own = cpp();
    own.key = "javascript";
    own.label = "JavaScript";
    own.suffix = "js";
    own.opening = "";
    own.closing = "\nrun();";
    own.constant = "const {} = {}";
    own.variable = own.flag = "let {} = {}";
    own.variables = "let [{}] = {}";
    own.assignments = "[{}] = {}";
    own.tuple = "[{}]";
    own.function = "function {0}({1})";
    own.parameter = "{}";
    own.main = "function run()";
    own.forHead = "for (let {0} = 0; {0} < {1}; {0}++)";
    own.printText = "console.log(\"{}\")";
    own.printNumbers = "console.log([{0}].join(\",\"))";
    own.math = [](const std::string& name) { return "Math." + withoutF(name); };
    return own;
}

Language python()
{
    return {.key = "python",
            .label = "Python",
            .suffix = "py",
            .comment = "#",
            .opening = "import math\n",
            .closing = "\nrun()",
            .depth = 0,
            .end = "",
            .open = ":",
            .close = "",
            .constant = "{} = {}",
            .variable = "{} = {}",
            .flag = "{} = {}",
            .variables = "{} = {}",
            .assignments = "{} = {}",
            .tuple = "{}",
            .function = "def {0}({1})",
            .parameter = "{}",
            .tupleType = "{}",
            .main = "def run()",
            .ifHead = "if {}",
            .whileHead = "while {}",
            .forHead = "for {0} in range({1})",
            .choice = "{1} if {0} else {2}",
            .both = "and",
            .either = "or",
            .negation = "not ",
            .printText = "print(\"{}\")",
            .printNumbers = "print({0}, sep=\",\")",
            .math = [](const std::string& name) {
                return withoutF(name) != name ? withoutF(name) : "math." + name;
            }};
}

} // namespace

const std::vector<Language>& languages()
{
    static const std::vector<Language> all{cpp(), csharp(), javascript(), python()};
    return all;
}

} // namespace timestep
