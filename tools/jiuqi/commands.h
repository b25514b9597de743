// The commands of jiuqi. Each gets the arguments from its own name on, and returns an exit status.
#pragma once

int command_play(int argc, char **argv);
int command_analyze(int argc, char **argv);
int command_rollout(int argc, char **argv);
int command_stats(int argc, char **argv);
int command_find(int argc, char **argv);
int command_serve(int argc, char **argv);
int command_match(int argc, char **argv);
int command_tournament(int argc, char **argv);
int command_convert(int argc, char **argv);
int command_book(int argc, char **argv);
int command_bench(int argc, char **argv);
int command_perft(int argc, char **argv);
int command_selfplay(int argc, char **argv);
int command_train(int argc, char **argv);
int command_ugi(int argc, char **argv);
