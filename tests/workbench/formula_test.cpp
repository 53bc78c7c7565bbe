#include "tests/support/runs.h"
#include "tests/support/suite.h"
#include "workbench/formula/read_formula.h"
#include "workbench/formula/rule.h"
#include "workbench/lesson/methods.h"

namespace timestep {

class FormulaTest : public QObject {
    Q_OBJECT

private slots:
    void whatStudentsTypeWorks_data()
    {
        QTest::addColumn<double>("value"); // at x = 3 and v = −2
        const std::vector<std::pair<const char*, double>> rows{{"2x", 6},
                                                               {"sin (x)", std::sin(3)},
                                                               {"x²", 9},
                                                               {"−x", -3},
                                                               {"-x^2", -9},
                                                               {"2^3^2", 512},
                                                               {"x**2;", 9},
                                                               {"2(x + v)", 2},
                                                               {"x v", -6},
                                                               {"x × v ÷ 4", -1.5},
                                                               {"½x²", 4.5},
                                                               {"2π", 2 * pi},
                                                               {"x*-v", 6},
                                                               {"x - -v", 1},
                                                               {"x^-1", 1.0 / 3},
                                                               {"1e-1x", 0.3},
                                                               {"e^2", std::exp(2)},
                                                               {"max(x, v)", 3},
                                                               {"ln(x)", std::log(3)},
                                                               {"a = .5*x", 1.5},
                                                               {"pow(x, 2)", 9},
                                                               {"√(x + 1)", 2},
                                                               {"if(x > 1 and v <= -2, 5, 7)", 5},
                                                               {"(x < 1 or v > 0) + clamp(x, 0, 2)·2", 4},
                                                               {"sin(30°)", 0.5},
                                                               {"sign(x - 3) + sign(v)", -1},
                                                               {"(x >= 3) + 2*(3 < x)", 1}};
        for (const auto& [typed, value] : rows) {
            QTest::newRow(typed) << value;
        }
    }
    void whatStudentsTypeWorks()
    {
        QFETCH(double, value);
        const Run run(oneLane("force-law", {{"acceleration", QTest::currentDataTag()},
                                            {"x0", 3.0},
                                            {"v0", -2.0},
                                            {"dt", 1.0},
                                            {"integrator", "explicit-euler"}}),
                      1);
        COMPARE_NEAR(run.last("v") + 2, value, 1e-12);
    }

    void aMistakeSaysWhatToWrite_data()
    {
        QTest::addColumn<QString>("advice");
        const std::vector<std::pair<const char*, const char*>> rows{{"x = 1,5*v", "comma"},
                                                                    {"x = sin(0,5)", "comma"},
                                                                    {"v = a(x + 0,5*v, v, t)", "comma"},
                                                                    {"x = sin x", "sin(x)"},
                                                                    {"v = v + a*dt", "a(x, v, t)"},
                                                                    {"v = a(x)", "a(x, v, t)"},
                                                                    {"x' = x", "'"},
                                                                    {"x = v*h", "dt"},
                                                                    {"x = v/2dt", "1/(2*x)"},
                                                                    {"x = x\n\nv = acel", "line 3"},
                                                                    {"x = (v", "stops short"},
                                                                    {"x = v = 2", "="},
                                                                    {"dt = 1", "dt cannot"},
                                                                    {"x + v", "name = formula"},
                                                                    {"x = v $ 1", "cannot read"},
                                                                    {"x = v ? 1", "if(test, a, b)"},
                                                                    {"v = a(x, v, x)", "time"},
                                                                    {"", "at least one"}};
        for (const auto& [typed, advice] : rows) {
            QTest::newRow(typed) << advice;
        }
    }
    void aMistakeSaysWhatToWrite()
    {
        QFETCH(QString, advice);
        VERIFY_CONTAINS(refusalOf([] { const Rule rule(QTest::currentDataTag()); }), advice);
    }

    void ratesAgreeWithDifferences()
    {
        for (const char* text :
             {"sin(x)*cos(2x)/tan(x)", "asin(x) - acos(x/2)*atan(x)", "sinh(x) + cosh(x)*tanh(x)",
              "exp(-x)*ln(x) + log10(x)*log2(x)", "x^x + x^2.5 + sqrt(x)", "atan2(x, 1 - x^2)",
              "abs(x - 1)*min(x, x^2) + max(x^3, -x)", "if(x > 0, x^2, x)"}) {
            Formulas formulas;
            const Term x = formulas.input();
            const Term value = readFormula(formulas, text, {[x](const std::string&) { return x; }});
            const Term rate = formulas.rateOf(value, {{x, formulas.constant(1)}});
            const auto at = [&](Term term, double place) {
                std::vector<double> registers = formulas.registers();
                registers[x] = place;
                Program(formulas, {term}).run(registers.data());
                return registers[term];
            };
            COMPARE_NEAR(at(rate, 0.4), (at(value, 0.4 + 1e-6) - at(value, 0.4 - 1e-6)) / 2e-6, 1e-7);
        }
    }

    void sizesAreLimited()
    {
        VERIFY_CONTAINS(refusalOf([] { const Rule rule("x = " + std::string(1000, '(')); }), "nested");
        VERIFY_CONTAINS(refusalOf([] { const Rule rule(std::string(5000, ' ')); }), "at most");
    }

    void typedCopiesMatchTheBuiltInMethods()
    {
        const ParameterSpec& update = lessonNamed("euler").parameter("update");
        QCOMPARE(update.examples.size(), 5U);
        for (const Choice& example : update.examples) {
            const std::string key = std::ranges::find(lessonNamed("euler").parameter("integrator").choices,
                                                      example.label, &Choice::label)
                                        ->key;
            for (const auto& [lesson, changes] :
                 {std::pair<std::string, Parameters>{"orbit", {}},
                  {"spring", {{"count", 20.0}, {"damping", 0.3}, {"drive", 2.0}}}}) {
                const Run builtIn(oneLane(lesson, changes.with({{"integrator", key}})), 3);
                const Run typed(
                    oneLane(lesson, changes.with({{"integrator", "custom"}, {"update", example.key}})), 3);
                COMPARE_NEAR(typed.last("x"), builtIn.last("x"), 1e-12);
            }
        }
    }

    void anyTextIsReadOrRefused()
    {
        Dice dice(8);
        const std::vector<std::string> pieces{"x",  "v",   "=", "a(", "(",  ")", ",",    "+",
                                              "-",  "^",   "/", "2",  ".",  "e", "\n",   " ",
                                              "dt", "sin", "²", ";",  "+=", "t", "\xff", "1e999"};
        int read = 0;
        for (int i = 0; i < 3000; ++i) {
            std::string text = "x =";
            for (double count = dice.between(1, 7); count > 0; --count) {
                text += pieces[dice.below(pieces.size())];
            }
            read += refusalOf([&] {
                        Run(oneLane("euler", {{"integrator", "custom"}, {"update", text}}), 0.05);
                    }).isEmpty()
                        ? 1
                        : 0;
        }
        QVERIFY(read > 20 && read < 2000);
    }
};

TIMESTEP_SUITE(FormulaTest)

} // namespace timestep

#include "formula_test.moc"
