// Installing packages, with stand-ins for the system's commands.
#include "support/check.h"
#include "support/files.h"
#include "support/run.h"

// Asks for one package that is there and one that is not, on a system with only these commands.
static Run need_packages(const char *commands) {
    temp_write("bin/apt-get", "#!/bin/sh\nread -r stolen; echo \"apt-get $*\"\n");
    temp_write("bin/sudo", "#!/bin/sh\nexec \"$@\"\n");
    return run_shell(test_format(
        "chmod +x bin/*; mkdir path; for c in %s; do cp bin/$c path; done; "
        "ln -s \"$(command -v env)\" path; bash=$(command -v bash); "
        "echo ugi | PATH=$PWD/path \"$bash\" -c 'set -eu; source \"$0\"; "
        "need_packages coreutils=env libabsent-dev=lib:absent; read -r line; echo $line' '%s'",
        commands, JIUQI_SOURCE "/tools/packages.sh"));
}

Test(scripts, install_only_what_is_missing_and_leave_the_protocol_alone) {
    Run run = need_packages("apt-get sudo");
    cr_assert_eq(run.status, 0, "%s", run.err);
    cr_assert_str_eq(run.out, "ugi\n");
    ASSERT_CONTAINS(run.err, "install -y --no-install-recommends libabsent-dev\n");
}

Test(scripts, list_what_is_missing_on_other_systems) {
    Run run = need_packages("sudo");
    cr_assert_eq(run.status, 1);
    cr_assert_str_eq(run.err, "Please install what Debian calls: libabsent-dev\n");
}
