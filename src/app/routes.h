// The addresses that the server answers: the page's files, and the routes in docs/browser.md.
#pragma once

#include "app/play_mode.h"
#include "app/request.h"
#include "app/study_mode.h"

typedef struct {
    PlayMode play;
    StudyMode study;
    bool opens_in_study;
} Site;

// An HttpHandler whose context is a Site.
void routes_handle(const HttpRequest *request, HttpReply *reply, void *site);
