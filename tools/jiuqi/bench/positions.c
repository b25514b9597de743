#include "jiuqi/bench/positions.h"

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
    "4ww8/w8b4/w2w7ww1/w10ww1/4w9/3w3w6/2ww2w1w3wb/1wbw4w5/1wwb5bb3/2ww4w4w/1w6ww1w2/11w2/4ww4wbbw/"
    "1wwwbw1ww1wwww w battle 0",
    "b4w2bb1b1w/5w2bbbb2/4w4b1b2/1bbb10/2bb3w3bbb/1w12/6bbw4b/4w1bb1w3b/2w7b2b/6w6w/2w1bb7b/12wb/"
    "1bb1b3bbbb2/1bb1b4b1b2 w battle 0",
    "7w4bb/b11w1/b8b4/1w3w8/2w7b1bb/7bb1bbbb/12b1/8b4b/6bb6/1b5bbw3b/7bb5/bb11b/bbw10b/3ww2w6 b "
    "battle 0",
    "1b4bb3wbb/w13/7w4bb/6bbw4b/1bb1b1bb6/1bbwb9/b1b4b6/bb11b/b6bb5/6w1b5/4bb4bwb1/w3bb4bbbb/"
    "2w2b2b1bwbb/w5wbb3bb w battle 2",
    NULL,
};
// NOLINTEND(bugprone-suspicious-missing-comma)
