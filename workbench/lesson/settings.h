#pragma once

#include "workbench/lesson/methods.h"

namespace timestep {

// A lesson reads its parameters as the members of a struct, so that a misspelt one does not compile:
//
//     struct Settings {
//         double mass;
//         static Bindings<Settings> parameters() { return {{&Settings::mass, massParameter(1, {0.1, 10})}}; }
//     };
//
// `Parameters` converts to any such struct, so a model or a condition may simply ask for a `const Settings&`.

template <class Settings>
struct Binding {
    template <class Member, class Owner>
    Binding(Member Owner::*bound, ParameterSpec declared)
        : member(static_cast<Member Settings::*>(bound)), spec(std::move(declared))
    {
    }
    /// For parameters that several lessons share, through a base of their settings.
    template <class Base>
    Binding(const Binding<Base>& other) : spec(other.spec)
    {
        std::visit(
            [this]<class Member>(Member Base::*bound) { member = static_cast<Member Settings::*>(bound); },
            other.member);
    }

    std::variant<double Settings::*, bool Settings::*, std::string Settings::*, Method Settings::*> member;
    ParameterSpec spec;
};

template <class Settings>
struct Bindings : std::vector<Binding<Settings>> {
    using std::vector<Binding<Settings>>::vector;

    template <class Base = Settings>
    void append(const Bindings<Base>& more)
    {
        this->insert(this->end(), more.begin(), more.end());
    }
};

template <class Settings>
std::vector<ParameterSpec> specsOf(const Bindings<Settings>& bindings)
{
    std::vector<ParameterSpec> specs;
    specs.reserve(bindings.size());
    for (const Binding<Settings>& binding : bindings) {
        specs.push_back(binding.spec);
    }
    return specs;
}

template <HasParameters Settings>
Parameters::operator Settings() const
{
    static const Bindings<Settings> bindings = Settings::parameters();
    Settings settings{};
    for (const Binding<Settings>& binding : bindings) {
        const auto read = [&]<class Member>(Member Settings::*member) {
            if constexpr (std::is_same_v<Member, Method>) {
                settings.*member = chosenMethod(*this);
            } else {
                settings.*member = std::get<Member>(at(binding.spec.key));
            }
        };
        if (contains(binding.spec.key)) {
            std::visit(read, binding.member);
        }
    }
    return settings;
}

} // namespace timestep
