// A wheel's jiuqi program. Python cannot take its place, as a match starts its own program again.
#include "install/wheel/entry.h"

int main(int argc, char **argv) {
    return jiuqi_main(argc, argv);
}
