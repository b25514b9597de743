// The study's autosave.
#include "app/study_mode.h"

#include "base/file.h"
#include "support/check.h"
#include "support/files.h"

static StudyMode study;

static void act(const char *json) {
    Buffer body = {0};
    buffer_add_text(&body, json);
    Error error;
    cr_assert(action_run(STUDY_ACTIONS, &study, &body, &error), "%s", error.message);
    buffer_destroy(&body);
}

Test(study_mode, edits_stay_due_until_a_save_succeeds) {
    Rules rules = rules_default();
    const char *path = test_format("%s/later/game.study.yaml", temp_folder());
    Error error;
    cr_assert(study_mode_init(&study, &(EngineSetup){.no_book = true}, &rules, &error));
    cr_assert(
        study_mode_autosave(&study, test_format("%s/later/game.yaml", temp_folder()), &error));

    act("{\"action\": \"move\", \"text\": \"h8\"}");
    cr_assert_not(study_mode_save(&study, &error));
    cr_assert_not(study_mode_save(&study, &error));
    act("{\"action\": \"new\"}"); // gives that game up
    cr_assert(study_mode_save(&study, &error));

    act("{\"action\": \"move\", \"text\": \"g7\"}");
    cr_assert_not(study_mode_save(&study, &error));
    cr_assert(file_make_folders(temp_path("later"), NULL));
    cr_assert(study_mode_save(&study, &error), "%s", error.message);
    ASSERT_CONTAINS(test_read(path, NULL), "- g7\n");
    study_mode_destroy(&study);
}
