#include "base/team.h"

#include "os/thread.h"

typedef struct {
    Thread thread;
    bool started;
    void (*job)(void *context, int index);
    void *context;
    int index;
} TeamMember;

static void run_member(void *context) {
    const TeamMember *member = context;
    member->job(member->context, member->index);
}

void team_run(int count, void (*job)(void *context, int index), void *context) {
    TeamMember members[MAX_TEAM];
    for (int i = 1; i < count; i++) {
        TeamMember *member = &members[i];
        *member = (TeamMember){.job = job, .context = context, .index = i};
        member->started = thread_launch(&member->thread, run_member, member) == 0;
        if (member->started)
            thread_move_away(&member->thread);
    }
    job(context, 0);
    for (int i = 1; i < count; i++) {
        if (members[i].started)
            thread_join(&members[i].thread);
        else
            job(context, i);
    }
}
