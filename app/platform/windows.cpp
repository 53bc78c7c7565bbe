#include "app/commands/commands.h"

#include <QString>
#include <fcntl.h>
#include <io.h>
#include <windows.h>

namespace {

/// The window's program has no console, unless it was given a pipe.
void complain(std::string_view message)
{
    if (GetFileType(GetStdHandle(STD_ERROR_HANDLE)) != FILE_TYPE_UNKNOWN) {
        timestep::report(message);
    } else {
        MessageBoxW(nullptr, QString::fromUtf8(message).toStdWString().c_str(), L"Timestep", MB_ICONWARNING);
    }
}

} // namespace

int main(int argc, char** argv)
{
    _setmode(1, _O_BINARY); // so that its output is the same bytes as elsewhere
    const UINT codePage = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    const int status = timestep::runProgram(argc, argv, complain);
    SetConsoleOutputCP(codePage);
    return status;
}
