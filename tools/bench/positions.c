#include "bench/positions.h"

#include <stddef.h>

// NOLINTBEGIN(bugprone-suspicious-missing-comma): a position is longer than a line
const char *const BENCH_POSITIONS[] = {
    "14/14/14/14/4w9/9b4/7bwb4/4w1w2b4/4w9/8b5/14/14/14/14 w layout 0",
    "5wb2wb3/5wwbwbb3/5bwwbbw3/6bw1w4/5wbb1bw3/3w1bbbw1b3/3w1wbbb1w3/3bbwwwwwbb2/3w1bbwww4/6wwb"
    "5/6wbw5/7bb5/7b6/14 w layout 0",
    "4bwwb2w3/1wbwwwww2wb2/bbwwwbwbbwbwb1/wbwb2bbwwb1b1/1wbbwbw1wwwbwb/1bbbbwwbbbwwb1/1wbw1wbbb"
    "wbwww/2wwbbwbbbwbwb/bwbbwbbw1w2b1/1wbw2wbbbwbb1/2wbwbwwbwb1w1/1b1b2b2bwwb1/wbwwww1wwwwbb1/"
    "2bwwb1b1b4 w layout 0",
    "wwbwwwwwbwbbb1/bwwbbwwbwbwbwb/bbwwbbwbbbwbwb/wbbwwbbwwwwbbb/wwbbbbwwbwbbww/wbwbwwbbbwbwwb/"
    "bbwwbwbbbbwwbb/bbbwbwwwbbwwwb/wwbwwwwwwbwbbw/wbwwbbbwwwwwbb/1wbbwbwwbbwwbw/bwbwbwbwbwbwb1/"
    "wbwbbbbbbwbww1/bwwbwbbw1bwwb1 w layout 0",
    "wbwbbbbbwbwbbb/wbbwbwbwwbwbww/wwbbwwbbwwbbbb/wbbwwwwwwwbwww/bwwwwbwbwbwbbw/wwbwbwbwbbbwbb/"
    "bwwbwww1wbwwbb/wbwwww1wbbbwww/bwwwwbwwwbwbwb/bwwwwbbbbbbwwb/bwbbwwbbbbbbbb/bwbwwbbbbwbwww/"
    "bbwwbbwbbwbbbw/wbbwbwbbbwwwwb b battle 0",
    "bwbbbwbbwbwbbw/wwwwwbbwwbwbwb/wwwbbbbwbwwbbw/wwbwbbwwbwwbbb/bwwbwbwbwbwbww/wwbbwbbbwwbwbb/"
    "bwbbbbb1bbwwbw/1bwww1bbwwwbbb/6bbwwbwbb/wwbwwbbwwbbwwb/bwbwbwwwbbbbww/bbwbbwbwbbb1bw/bwbbw"
    "wbwwbbwbb/wwwbwwbbwwwwwb w battle 0",
    "wwbwwwwbwbbwbb/bwbbbwbbwwbbww/2bbbbwbwbwwwb/bwbwbwbwww1bwb/wbb1w1ww2wwbb/wbbw2bbbbwbbw/bw1"
    "w1bbbbbwbwb/ww3bbb2wbwb/wwb2bb1wwbbwb/wbbwbwbwbbwbww/bbbbbbwbbwwbwb/3wbwbbwwbwbw/3bbbwwwbw"
    "wwb/bwbwwwbwwbbbbw b battle 0",
    "wwbwbwwwbwbwbw/bwbbbwbwbbwbbw/wwbwbbbwwwwbww/wbww2wbwbbwbb/bbwwbbb1bwwbwb/wbbwwbbw2bwbb/wb"
    "bbb2bbwbbwb/bbb2www2wwbb/1wbw1wwb2bbbw/bb3ww2wwwwb/wbb4bbbbwww/bbwwb3bbwwbw/bwb1w3bwbwbb/b"
    "www1w1bwbwwbw b battle 0",
    "wwwbwbbbwwbwbw/wbwbwwwbwwwbbb/b2b2wb1bwwbb/b2w3w2bwbb/wbwwww3wbb1b/w3ww2bbbw1w/bb6wbwwbb/w"
    "bb1ww2wb2ww/wwb1ww1bbb1wbb/bbwwwwwbbbwbbw/wwb5b3wb/bw2wwbbwbb2b/wbw1b1bb1bbb1w/wbw1bwbbwbw"
    "b1w b battle 0",
    "wwwbwwbbbwbbww/b3w1b2b3b/1ww1w2w1b1w1w/2ww1w3b4/w1wwww2ww2ww/ww1ww3wwb3/ww4b3bbbw/b1b4wwwb"
    "bbb/bwbwb1b2w1wwb/bwb1b1wb2wbbw/bwbwwbw2b1bwb/bwwwbbwbbb1bwb/bbbwwwb1w1w2b/wwwbwbbwbb1b2 b"
    " battle 0",
    "1bb1b2b4w1/11bbw/b1bb6wbbw/1bbb10/2bb10/bb1b3bbw4/bb3b1bb4b/b4b2bb1w1b/bw2b1bb2w2w/b3bbbbb"
    "2bb1/2bb1bb3bbb1/w1bb1bbb2bbbw/1b4w6b/wbb1w4b2bb w battle 0",
    "3w1ww4bb1/b1w7bbbb/b3w3b4b/4w7bb/w6w6/1w8b1bb/bb1b5b2bb/bbbb8bb/1bb5b2w2/b3bb1bbb2bb/8bbb1"
    "b1/2ww8b1/2w1bb8/4bbb4wbb b battle 1",
    "2wbbbbb3bbb/1b1bb5w3/1bbb6bb2/6b3b3/b6b3bbb/1w5b1b1bbb/b3w7bb/2w3w2bb2w/9b3b/1w3b3bb1bb/b6"
    "bb1bb1b/b6bbbb3/bb2b1b1bb3w/5wbbb4b w battle 0",
    "bwbb2bb3bb1/4b1bb3b2/4bbb2b1bb1/4b1bb3bbb/1w3bbb6/1wbbwbb7/1wbbbbbb6/4b1bb3bbb/11bbb/ww2b3"
    "wbb1b1/b1b5bbb3/bb6bb2bb/bb1b5b2bb/1w1b1wbb4wb b battle 1",
    NULL,
};
// NOLINTEND(bugprone-suspicious-missing-comma)
