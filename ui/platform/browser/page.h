#pragma once

#include <emscripten/val.h>

namespace timestep {

/// What the web page does for the program. `packaging/browser/page.js` makes it.
inline emscripten::val page()
{
    return emscripten::val::module_property("page");
}

} // namespace timestep
