// The one function that a wheel's libjiuqi has beyond jiuqi.h: see tools/cmake/Wheel.cmake.
#pragma once

#include "api/jiuqi.h"

// The whole program. Unlike the rest of the library it prints, takes signals and may exit.
JIUQI_API int jiuqi_main(int argc, char **argv);
