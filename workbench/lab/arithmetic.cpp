#include "workbench/lab/arithmetic.h"

#include "workbench/text/text.h"
#include "workbench/text/write_number.h"

namespace timestep {

namespace {

class Sheet {
public:
    explicit Sheet(const StepRecord& step)
        : s_(step), x_(number(step.before.x)), v_(number(step.before.v)), dt_(number(step.dt))
    {
    }

    std::vector<Note> write()
    {
        switch (s_.kind) {
        case Method::ExplicitEuler:
            force("aₙ", "xₙ, vₙ, t", 0);
            position("xₙ + vₙ·dt", fmt::format("{} + {}·{}", x_, v_, dt_));
            velocity("vₙ + aₙ·dt", fmt::format("{} + {}·{}", v_, a(0), dt_));
            break;
        case Method::SemiImplicitEuler:
            force("aₙ", "xₙ, vₙ, t", 0);
            velocity("vₙ + aₙ·dt", fmt::format("{} + {}·{}", v_, a(0), dt_));
            position("xₙ + vₙ₊₁·dt", fmt::format("{} + {}·{}", x_, number(s_.after.v), dt_));
            break;
        case Method::Midpoint:
            force("a₁", "xₙ, vₙ, t", 0);
            line("v₂ = vₙ + a₁·dt/2", fmt::format("{} + {}·{}/2", v_, a(0), dt_), s_.evaluations[1].v);
            force("a₂", "xₙ + vₙ·dt/2, v₂, t + dt/2", 1);
            position("xₙ + v₂·dt", fmt::format("{} + {}·{}", x_, number(s_.evaluations[1].v), dt_));
            velocity("vₙ + a₂·dt", fmt::format("{} + {}·{}", v_, a(1), dt_));
            break;
        case Method::Verlet:
            verlet();
            break;
        case Method::Rk4:
            rungeKutta();
            break;
        case Method::ImplicitEuler:
        case Method::ImplicitMidpoint:
            implicit();
            break;
        case Method::Custom:
            for (const auto& [text, value] : s_.lines) {
                line(text, "", value);
            }
            break;
        default:
            notes_.push_back(
                {tr("Dormand-Prince substeps, each within its tolerance: {} evaluations of the force in all.",
                    s_.evaluationCount)});
        }
        verdict();
        return notes_;
    }

private:
    static std::string plain(double value) { return numberText(value, 5); }
    static std::string number(double value)
    {
        return value < 0 ? fmt::format("({})", plain(value)) : plain(value);
    }
    std::string a(std::size_t i) const { return number(s_.evaluations[i].a); }

    void line(const std::string& rule, const std::string& filledIn, double result)
    {
        notes_.push_back({rule, Note::Style::Muted});
        notes_.push_back({filledIn.empty() ? fmt::format("   = {}", plain(result))
                                           : fmt::format("   = {} = {}", filledIn, plain(result))});
    }

    void force(const char* name, const char* where, std::size_t i)
    {
        line(fmt::format("{} = a({})", name, where), "", s_.evaluations[i].a);
    }
    void position(const char* rule, const std::string& filledIn)
    {
        line(fmt::format("xₙ₊₁ = {}", rule), filledIn, s_.after.x);
    }
    void velocity(const char* rule, const std::string& filledIn)
    {
        line(fmt::format("vₙ₊₁ = {}", rule), filledIn, s_.after.v);
    }

    void verlet()
    {
        const bool isCarried = s_.evaluations.size() == 1;
        const double first = isCarried ? s_.before.a : s_.evaluations[0].a;
        line(isCarried ? tr("aₙ = the last step's aₙ₊₁") : "aₙ = a(xₙ, vₙ, t)", "", first);
        position("xₙ + vₙ·dt + aₙ·dt²/2",
                 fmt::format("{0} + {1}·{3} + {2}·{3}²/2", x_, v_, number(first), dt_));
        force("aₙ₊₁", "xₙ₊₁, vₙ + aₙ·dt, t + dt", s_.evaluations.size() - 1);
        velocity("vₙ + (aₙ + aₙ₊₁)·dt/2",
                 fmt::format("{} + ({} + {})·{}/2", v_, plain(first), a(s_.evaluations.size() - 1), dt_));
    }

    void rungeKutta()
    {
        force("a₁", "xₙ, vₙ, t", 0);
        force("a₂", "xₙ + vₙ·dt/2, vₙ + a₁·dt/2, t + dt/2", 1);
        force("a₃", "xₙ + vₙ·dt/2 + a₁·dt²/4, vₙ + a₂·dt/2, t + dt/2", 2);
        force("a₄", "xₙ + vₙ·dt + a₂·dt²/2, vₙ + a₃·dt, t + dt", 3);
        position("xₙ + vₙ·dt + (a₁ + a₂ + a₃)·dt²/6",
                 fmt::format("{0} + {1}·{2} + ({3} + {4} + {5})·{2}²/6", x_, v_, dt_, a(0), a(1), a(2)));
        velocity("vₙ + (a₁ + 2a₂ + 2a₃ + a₄)·dt/6",
                 fmt::format("{} + ({} + 2·{} + 2·{} + {})·{}/6", v_, a(0), a(1), a(2), a(3), dt_));
    }

    void implicit()
    {
        const bool isEuler = s_.kind == Method::ImplicitEuler;
        notes_.push_back(
            {tr("Solve {} by Newton's method:", isEuler ? "u = vₙ + a(xₙ + u·dt, u, t + dt)·dt"
                                                        : "u = vₙ + a(xₙ + u·dt/2, u, t + dt/2)·dt/2"),
             Note::Style::Muted});
        for (std::size_t i = 0; i < s_.iterations.size(); ++i) {
            notes_.push_back({tr("   guess {}: u = {}, off by {}", i + 1, plain(s_.iterations[i].first),
                                 numberText(s_.iterations[i].second, 2))});
        }
        const std::string u = number(isEuler ? s_.after.v : (s_.after.v + s_.before.v) / 2);
        if (s_.solved) {
            position("xₙ + u·dt", fmt::format("{} + {}·{}", x_, u, dt_));
            velocity(isEuler ? "u" : "2u − vₙ", isEuler ? "" : fmt::format("2·{} − {}", u, v_));
        }
    }

    void verdict()
    {
        if (!s_.solved) {
            notes_.push_back({tr("It found no next step."), Note::Style::Warning});
            return;
        }
        notes_.push_back({fmt::format("xₙ₊₁ = {},  vₙ₊₁ = {}", plain(s_.after.x), plain(s_.after.v)),
                          Note::Style::Strong});
        if (!s_.truth.empty()) {
            const auto miss = [](double got, double wanted) {
                return numberText(std::abs(got - wanted) < 1e-13 * std::abs(wanted) ? 0 : got - wanted, 2);
            };
            notes_.push_back({tr("This step's error: {} in x, {} in v", miss(s_.after.x, s_.truth.back().x),
                                 miss(s_.after.v, s_.truth.back().v))});
        }
    }

    const StepRecord& s_;
    std::string x_;
    std::string v_;
    std::string dt_;
    std::vector<Note> notes_;
};

} // namespace

std::vector<Note> arithmeticOf(const StepRecord& step)
{
    return Sheet(step).write();
}

std::vector<std::array<Vec2, 2>> slopesOf(const StepRecord& step, bool ofVelocity)
{
    std::vector<Sample> used = step.evaluations;
    if (step.kind == Method::Verlet && used.size() == 1) {
        used.insert(used.begin(), step.before);
    } else if (!step.iterations.empty() || step.kind == Method::Adaptive) {
        used.erase(used.begin(), step.kind == Method::Adaptive ? used.end() : used.end() - 1);
    }
    // Where the force ignores velocity, the method never finds these, but they are the slopes all the same.
    const std::array<double, 4> leads{0, step.dt / 2, step.dt / 2, step.dt};
    for (std::size_t i = 1; i < used.size() && (step.kind == Method::Rk4 || step.kind == Method::Verlet);
         ++i) {
        used[i].v = step.before.v + used[i - 1].a * (step.kind == Method::Rk4 ? leads[i] : step.dt);
    }
    if (step.kind == Method::SemiImplicitEuler && !ofVelocity) {
        used[0].v = step.after.v;
    }
    std::vector<std::array<Vec2, 2>> lines;
    for (const Sample& sample : used) {
        const Vec2 at{sample.t, ofVelocity ? sample.v : sample.x};
        const Vec2 way{1, ofVelocity ? sample.a : sample.v};
        const double reach = used.size() == 1 ? step.dt : step.dt / 4;
        lines.push_back({at - way * std::min(reach, sample.t - step.before.t),
                         at + way * std::min(reach, step.before.t + step.dt - sample.t)});
    }
    return lines;
}

} // namespace timestep
