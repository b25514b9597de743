// What can be posted to /api/study.
#pragma once

#include "app/study_mode.h"

// Their mode is a StudyMode.
extern const Action STUDY_ACTIONS[];

// Adds the text that names the move on the board, "STUDY/GAME/WAY". An action that gives it as "at"
// means that move, however late it arrives.
void study_add_address(const Study *study, Buffer *out);
