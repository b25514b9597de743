#include "install/wheel/entry.h"

int main(int argc, char **argv);

int jiuqi_main(int argc, char **argv) {
    return main(argc, argv);
}
