#include "study/correction.h"

#include "base/numbers.h"
#include "record/writer.h"
#include "rules/legality.h"
#include "study/study_results.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_SHIFT = 3 }; // plies by which a correction may move the rest of a game

// The start of a line, counted from 1, or else the end of the text.
static const char *skip_to_line(const char *text, int number) {
    for (int i = 1; i < number && *text; i++)
        text = strchr(text, '\n') + 1;
    return text;
}

// NULL on failure.
static const char *find_line(const StudySource *source, int number, Error *error) {
    const char *line = skip_to_line(buffer_text(&source->text), number);
    if (number >= 1 && *line)
        return line;
    error_set(error,
              source->text.length ? N_("the file has no line %d")
                                  : N_("there is no line %d to correct; open the file again"),
              number);
    return NULL;
}

bool correction_add_lines(const StudySource *source, int number, int count, Buffer *out,
                          Error *error) {
    const char *line = find_line(source, number, error);
    if (line)
        buffer_add(out, line, (size_t)(skip_to_line(line, count + 1) - line) - 1);
    return line && buffer_check(out, error);
}

// ---- The merge: what differs between a game as it was first read (`base`) and as it was edited is
// done again in the game as it reads now.

typedef struct {
    Record base, edited, corrected;
    StudyTree tree;                   // in `corrected`
    const Move *path[MAX_GAME_PLIES]; // to the move of `edited` that is being merged
    Buffer orphans;                   // the notes whose moves are gone
} Merge;

// Where the corrected main line has the base's move of that index. If nowhere near, it was
// replaced.
static int corrected_index(const Merge *merge, int index) {
    const RecordLine *line = &merge->corrected.main;
    for (int shift = 0; shift <= MAX_SHIFT; shift = shift > 0 ? -shift : 1 - shift)
        if (index + shift >= 0 && index + shift < line->count &&
            move_equal(&line->moves[index + shift].move, &merge->base.main.moves[index].move))
            return index + shift;
    return index;
}

// Takes the tree to the path's move of number `ply`. Its part in the base's main line stands for
// the corrected main line; the rest is played from there, as far as it is legal.
static bool follow_path(Merge *merge, int ply) {
    StudyTree *tree = &merge->tree;
    const RecordLine *base = &merge->base.main;
    int done = 0;
    while (done < int_min(ply, base->count) &&
           move_equal(merge->path[done], &base->moves[done].move))
        done++;
    int start = done ? corrected_index(merge, done - 1) + 1 : 0;
    if (!study_tree_open(tree, &merge->corrected, NULL) || start > tree->line.ply_count)
        return false;
    for (tree->ply = start; done < ply; done++) {
        Position after = *game_position_at(&tree->line, tree->ply);
        if (!position_play(&after, merge->path[done], NULL) ||
            !study_tree_play(tree, merge->path[done], &(bool){false}, NULL))
            return false;
    }
    return move_equal(&tree->line.plies[tree->ply - 1].move, merge->path[ply - 1]);
}

// `was` is the same move in the base, or NULL.
static void merge_move(Merge *merge, const RecordMove *move, const RecordMove *was, int ply) {
    const char *note = move->note ? move->note : "";
    bool new_mark = move->mark != (was ? was->mark : MARK_NONE);
    bool new_note = strcmp(note, was && was->note ? was->note : "") != 0;
    if (was && !new_mark && !new_note)
        return;
    bool kept =
        follow_path(merge, ply) && study_tree_annotate(&merge->tree, new_mark ? &move->mark : NULL,
                                                       new_note ? note : NULL, NULL);
    if (!kept && new_note && *note)
        buffer_printf(&merge->orphans, "\n%d. %s: %s", ply, move_text(&move->move).text, note);
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than MAX_VARIATION_DEPTH
static void merge_line(Merge *merge, const RecordLine *line, Fork base, int ply) {
    for (int i = 0; i < line->count; i++, ply++) {
        const RecordMove *move = &line->moves[i];
        Fork before = base;
        merge->path[ply] = &move->move;
        merge_move(merge, move, fork_follow(&base, &move->move), ply + 1);
        for (int v = 0; v < move->variation_count; v++)
            merge_line(merge, &move->variations[v], before, ply);
        merge->path[ply] = &move->move;
    }
}

// Of the tags that `keys` has.
static bool merge_tags(Merge *merge, const Record *keys, Error *error) {
    for (int i = 0; i < keys->tag_count; i++) {
        const char *key = keys->tags[i].key, *value = record_tag(&merge->edited, key);
        if (strcmp(value, record_tag(&merge->base, key)) != 0 &&
            !record_set_tag(&merge->corrected, key, value, error))
            return false;
    }
    return true;
}

static bool merge_records(Merge *merge, Error *error) {
    study_results_before_main_line_change(&merge->edited);
    if (!merge_tags(merge, &merge->base, error) || !merge_tags(merge, &merge->edited, error))
        return false;
    if (merge->edited.result != merge->base.result)
        merge->corrected.result = merge->edited.result;
    buffer_add_text(&merge->orphans, record_tag(&merge->corrected, "note"));
    merge_line(merge, &merge->edited.main, (Fork){.line = &merge->base.main}, 0);
    const char *note = buffer_text(&merge->orphans);
    return buffer_check(&merge->orphans, error) &&
           record_set_tag(&merge->corrected, "note", note + (*note == '\n'), error);
}

static bool same_text(const StudyGame *a, const StudyGame *b) {
    return strcmp(a->text.data, b->text.data) == 0;
}

// Gives `game` the edits and the place that `edited` has got since it was read as `base`.
static bool carry_over(const StudyGame *base, const StudyGame *edited, StudyGame *game,
                       Error *error) {
    buffer_add_text(&game->place.way, buffer_text(&edited->place.way));
    game->place.ply = edited->place.ply;
    if (same_text(base, edited))
        return true;
    Merge *merge = calloc(1, sizeof *merge);
    if (!merge)
        return error_out_of_memory(error);
    bool ok = same_text(base, game) ? study_game_parse(&edited->text, &merge->corrected, error)
                                    : study_game_parse(&base->text, &merge->base, error) &&
                                          study_game_parse(&edited->text, &merge->edited, error) &&
                                          study_game_parse(&game->text, &merge->corrected, error) &&
                                          merge_records(merge, error);
    buffer_clear(&game->text);
    ok = ok && record_write(&game->text, &merge->corrected, FORMAT_YAML, error);
    study_game_describe(game, &merge->corrected);
    study_tree_destroy(&merge->tree);
    record_destroy(&merge->base);
    record_destroy(&merge->edited);
    record_destroy(&merge->corrected);
    buffer_destroy(&merge->orphans);
    free(merge);
    return ok;
}

// ---- Reading again

static bool read_again(StudyGames *games, const StudySource *source, const Buffer *text,
                       Error *error) {
    RecordOptions options = {.rules = &source->rules};
    return study_games_read(games, buffer_text(&source->name), text, options, error);
}

// Pairs the games of the two readings from both ends, since a line may add a game or take one away.
static bool carry_all_over(const StudyGames *base, const StudyGames *edited, StudyGames *corrected,
                           Error *error) {
    int shared = int_min(base->count, corrected->count), added = corrected->count - base->count;
    int head = 0, tail = 0;
    while (head < shared && same_text(&base->items[head], &corrected->items[head]))
        head++;
    while (head + tail < shared && same_text(&base->items[base->count - 1 - tail],
                                             &corrected->items[corrected->count - 1 - tail]))
        tail++;
    for (int i = 0; i < int_min(base->count, edited->count); i++) {
        bool in_tail = i >= base->count - tail, removed = !in_tail && i >= corrected->count - tail;
        if (removed && !same_text(&base->items[i], &edited->items[i]))
            return error_set(error, "that would remove game %d, which you have edited", i + 1);
        if (!removed && !carry_over(&base->items[i], &edited->items[i],
                                    &corrected->items[in_tail ? i + added : i], error))
            return false;
    }
    corrected->first_shown = head < corrected->count ? head : 0;
    if (head < shared && !added) {
        buffer_clear(&corrected->items[head].place.way);
        corrected->items[head].place.ply = study_game_plies(&base->items[head]) + 1;
    }
    return true;
}

bool correction_apply(const StudyGames *games, int number, const char *line, StudyGames *corrected,
                      Error *error) {
    const StudySource *source = &games->source;
    const char *old = find_line(source, number, error);
    *corrected = (StudyGames){0};
    if (!old)
        return false;
    Buffer text = {0};
    StudyGames base = {0};
    buffer_add(&text, source->text.data, (size_t)(old - source->text.data));
    buffer_printf(&text, "%s%s", line, strchr(old, '\n'));
    bool ok = buffer_check(&text, error) && read_again(&base, source, &source->text, error) &&
              read_again(corrected, source, &text, error) &&
              carry_all_over(&base, games, corrected, error);
    study_games_destroy(&base);
    buffer_destroy(&text);
    return ok;
}
