#include "app/commands/commands.h"

int main(int argc, char** argv)
{
    return timestep::runProgram(argc, argv, timestep::report);
}
