// A drive that gives every file the ID 0, as WebDAV and sshfs do on Windows.
#include "base/file.h"
#include "base/file_write.h"
#include "support/check.h"
#include "support/files.h"
#include "support/run.h"

#include <dlfcn.h>
#include <uv.h>

static bool hides_ids;

// These two stand in front of libuv's own.
int uv_fs_stat(uv_loop_t *loop, uv_fs_t *req, const char *path, uv_fs_cb cb) {
    int result = ((__typeof__(&uv_fs_stat))dlsym(RTLD_NEXT, __func__))(loop, req, path, cb);
    req->statbuf.st_ino *= !hides_ids;
    return result;
}

int uv_fs_fstat(uv_loop_t *loop, uv_fs_t *req, uv_file file, uv_fs_cb cb) {
    int result = ((__typeof__(&uv_fs_fstat))dlsym(RTLD_NEXT, __func__))(loop, req, file, cb);
    req->statbuf.st_ino *= !hides_ids;
    return result;
}

static bool list_file(const char *path, void *names, Error *error) {
    buffer_printf(names, "%s ", path + strlen(temp_folder()));
    return buffer_check(names, error);
}

Test(disk, files_without_ids_are_told_apart_by_name) {
    run_shell("mkdir -p 2025/cup; touch a b 2025/c 2025/cup/d; ln -s .. 2025/up");
    hides_ids = true;
    Buffer names = {0};
    cr_assert(file_walk(temp_folder(), list_file, &names, NULL));
    cr_assert_str_eq(test_keep(names.data), "/2025/c /2025/cup/d /a /b ");
    cr_assert_not(file_same(temp_path("a"), temp_path("b")));
    cr_assert(file_same(temp_path("a"), temp_path("2025/up/a")));
    cr_assert(file_replace(temp_path("a"), "new", 3, NULL));
    cr_assert_str_eq(test_read(temp_path("a"), NULL), "new");
}
