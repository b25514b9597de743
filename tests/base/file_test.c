// Files are replaced whole, locked, and walked in order.
#include "base/file.h"

#include "base/file_write.h"
#include "support/check.h"
#include "support/files.h"
#include "support/run.h"

Test(file, a_replacement_shows_only_when_committed) {
    const char *path = temp_write("f", "old");
    Replacement first;
    Replacement second;
    cr_assert(replacement_begin(&first, path, NULL));
    cr_assert(replacement_begin(&second, path, NULL));
    fputs("first", first.stream);
    fputs("second", second.stream);
    replacement_abandon(&second);
    cr_assert_str_eq(test_read(path, NULL), "old");
    cr_assert(replacement_commit(&first, NULL));
    cr_assert_str_eq(run_shell("ls -A; cat f").out, "f\nfirst");
}

Test(file, a_replacement_keeps_links_and_permissions_and_clears_a_stale_draft) {
    run_shell("echo old >f; chmod 600 f; ln -s f link; echo left by a crash >.f.draft0");
    cr_assert(file_replace(temp_path("link"), "new", 3, NULL));
    cr_assert_str_eq(run_shell("ls -A; ls -l f | cut -c -10; cat f").out,
                     "f\nlink\n-rw-------\nnew");
}

Test(file, a_copy_has_the_bytes_and_permissions) {
    run_shell("printf 'a\\r\\n' >f; chmod 600 f");
    cr_assert(file_copy(temp_path("f"), temp_path("g"), NULL));
    cr_assert_not(file_copy(temp_path("absent"), temp_path("g"), NULL));
    cr_assert_not(file_copy(temp_folder(), temp_path("g"), NULL));
    cr_assert_str_eq(run_shell("ls -A; ls -l g | cut -c -10; cat g").out,
                     "f\ng\n-rw-------\na\r\n");
}

static bool add_base_name(const char *path, void *names, Error *error) {
    buffer_printf(names, "%s ", file_base_name(path));
    return buffer_check(names, error);
}

Test(file, a_list_holds_only_the_files_directly_in_a_folder) {
    run_shell("mkdir inner; touch b .hidden inner/c; touch -d @1000 a");
    Buffer names = {0};
    cr_assert(file_list(temp_folder(), add_base_name, &names, NULL));
    cr_assert(file_list(temp_path("absent"), add_base_name, &names, NULL));
    cr_assert_str_eq(test_keep(names.data), "a b ");
    cr_assert_eq(file_modified(temp_path("a")), 1000);
    cr_assert_eq(file_modified(temp_path("absent")), -1);
}

Test(file, failures_name_the_path) {
    Error error;
    cr_assert_not(file_replace("/dev/full", "x", 1, &error));
    cr_assert_str_eq(error.message, "/dev/full: cannot write: No space left on device");
    cr_assert_not(file_append("/dev/full", "x", 1, &error));
    ASSERT_CONTAINS(error.message, "No space left");
    Buffer contents = {0};
    cr_assert_not(file_read(temp_write("f", "12345"), 4, &contents, &error));
    ASSERT_CONTAINS(error.message, "/f: larger than the limit");
    cr_assert(file_read(temp_path("f"), 5, &contents, &error));
    cr_assert_str_eq(contents.data, "12345");
    buffer_destroy(&contents);
}

Test(file, a_lock_has_one_holder) {
    FileLock first, second;
    Error error;
    cr_assert(file_lock(&first, temp_write("f", ""), LOCK_TO_OWN, &error));
    run_shell("ln -s f link");
    for (LockUse use = LOCK_TO_OWN; use <= LOCK_TO_ADD; use++) {
        cr_assert_not(file_lock(&second, temp_path("link"), use, &error));
        ASSERT_CONTAINS(error.message, "in use");
    }
    cr_assert_str_eq(run_shell("ls").out, "f\nlink\n"); // no reader of the folder sees it
    file_unlock(&first);
    cr_assert(file_lock(&second, temp_path("f"), LOCK_TO_REPLACE, &error));
    bool waits;
    cr_assert(file_lock_foresee(temp_path("f"), &waits, &error) && waits);
    file_unlock(&second);
    cr_assert(file_lock_foresee(temp_path("f"), &waits, &error) && !waits);
    cr_assert_str_eq(run_shell("ls -A").out, "f\nlink\n");
}

Test(file, adders_share_a_file_and_keep_all_others_out) {
    FileLock first, second;
    cr_assert(file_lock(&first, temp_path("f"), LOCK_TO_ADD, NULL));
    cr_assert(file_lock(&second, temp_path("f"), LOCK_TO_ADD, NULL));
    cr_assert_not(file_lock(&second, temp_path("f"), LOCK_TO_REPLACE, NULL));
    cr_assert_not(file_lock(&second, temp_path("f"), LOCK_TO_OWN, NULL));
    file_unlock(&first);
}

Test(file, only_what_was_read_is_replaced) {
    const char *path = temp_path("f");
    Fingerprint seen = {0};
    Error error;
    cr_assert(file_replace_unchanged(path, &seen, "one", 3, &error));
    cr_assert(file_replace_unchanged(path, &seen, "two", 3, &error));
    temp_write("f", "TWO");
    cr_assert_not(file_replace_unchanged(path, &seen, "three", 5, &error));
    ASSERT_CONTAINS(error.message, "another program has changed it");
    cr_assert_str_eq(test_read(path, NULL), "TWO");
}

Test(file, a_fingerprint_is_that_of_the_contents) {
    cr_assert_str_eq(fingerprint_of_bytes("jiuqi", 5).text, "f246026f6190c673");
    static char bytes[40000];
    const size_t sizes[] = {0, 1, 16383, 16384, 16385, 32768, sizeof bytes};
    Fingerprint last = {0}, found;
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        cr_assert(fingerprint_of_file(temp_write_bytes("f", bytes, sizes[i]), &found, NULL));
        cr_assert_str_eq(found.text, fingerprint_of_bytes(bytes, sizes[i]).text);
        cr_assert_not(fingerprint_equal(&found, &last));
        last = found;
    }
    bytes[0] = 1;
    cr_assert_str_neq(fingerprint_of_bytes(bytes, sizeof bytes).text, last.text);
    cr_assert_not(fingerprint_of_file(temp_path("absent"), &found, NULL));
    cr_assert_not(fingerprint_of_file("/dev/zero", &found, NULL));
}

static bool list_file(const char *path, void *names, Error *error) {
    buffer_printf(names, "%s ", path + strlen(temp_folder()));
    return buffer_check(names, error);
}

Test(file, a_walk_is_sorted_and_ends) {
    run_shell("mkdir b .git; touch c a b/z .git/x; ln -s .. b/up; mkfifo pipe");
    Buffer names = {0};
    cr_assert(file_walk(temp_folder(), list_file, &names, NULL));
    cr_assert_str_eq(names.data, "/a /b/z /c ");
    buffer_destroy(&names);
}
