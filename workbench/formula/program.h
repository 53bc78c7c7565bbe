#pragma once

#include "workbench/formula/formulas.h"

namespace timestep {

/// The operations that some terms need, ready to be run on any set of registers.
class Program {
public:
    Program() = default;
    /// It leaves out the terms that are not `changing`, if that is given. Those must be in the registers.
    Program(const Formulas& formulas, const std::vector<Term>& outputs,
            const std::vector<bool>& changing = {});

    /// With `holdsSwitches` off, each test goes by its gap, whatever side it is held to.
    void run(double* registers, bool holdsSwitches = true) const;

private:
    struct Instruction {
        Op op;
        Term result, a, b, c;
    };

    std::vector<Instruction> instructions_;
};

} // namespace timestep
