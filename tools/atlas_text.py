"""The words of the atlas, by language. atlas.py fills them in."""

ENGLISH = {
    "page": """\
# An atlas of layouts

**This page is engine-generated.** Every figure comes from games of jiuqi {version} against itself
under the `competition` rules, with short searches. Stronger players may get other results.
[中文](layouts-zh.md)

A *score* is the share of the points, with a draw as half a win. Its 95% interval is in brackets.

## Early placements

The first two stones go on `g7` and `h8`. Each table compares the {searched} placements that a
search likes best with `g8`, `f6` and the far corner `a1`; any other point may be as good. The
{followed} third placements that scored highest are each followed by a fourth.

{placements}

## Patterns

{patterns}

## Black's advantage

{ladder}

## Method

`tools/atlas.py FOLDER --size {size}` made this page and its pictures. The placements and Black's
scores come from [rollouts](rollouts.md), the first with their usual search, and the patterns from
[statistics](statistics.md) over `jiuqi selfplay --best --finish 100`. A move with fewer games than
the others was dropped as clearly worse.

A move is called better only where the difference is real, allowing for all the pairs in its table.
Elsewhere a difference is claimed only between intervals that do not meet. The highest score of a
table tends to be a little lucky, and about one interval in twenty misses its true value.
""",
    "third": "### White's placement after `{moves}`",
    "fourth": "### Black's placement after `{moves}`",
    "diagram": "The board after {moves}, with the placements lettered",
    "chart": "The scores of the table with their intervals",
    "move columns": "Letter|Placement|The mover's score|Games|Distinct",
    "level": "`{move}` scored highest, but these games do not tell it from {others}.",
    "better": "`{move}` is better than {others}.",
    "patterns": """\
These are {games} games, played to the end. Each starts with 6 to 14 placements, which are random
near the centre, so that patterns arise which good defence would prevent. The numbers are those of
[the 16 patterns](patterns.md). A score is shown from {least} games on.

{table}

{verdict} A pattern comes with a good start in other ways too, so this does not say what the pattern
alone is worth. No single pattern is claimed to be better than another.""",
    "pattern columns": "Pattern|White has it|Share|White's score|Black has it|Share|Black's score",
    "any": "any",
    "white": "White",
    "black": "Black",
    "pattern higher": "With a pattern, {side} scores more than its {overall} over all games.",
    "pattern lower": "With a pattern, {side} scores less than its {overall} over all games.",
    "pattern unclear": "With a pattern, {side}'s score cannot be told from its {overall} overall.",
    "ladder": """\
These games start from `g7 h8` and are played to the end, and both sides search alike. Only in the
last row does a placement's search have [trial battles](architecture.md#the-search).

{table}

Black's score is above a half, beyond its interval, at {ahead} of the {count} strengths. {trend}""",
    "ladder columns": "Nodes in battle|Nodes for a placement|Black's score|Games",
    "trend higher": "It is higher at the greatest strength than at the least.",
    "trend lower": "It is lower at the greatest strength than at the least.",
    "trend unclear": "These games show no difference between the least strength and the greatest.",
    "comma": ", ",
    "space": " ",
}

CHINESE = {
    "page": """\
# 布局图谱

**本页由引擎生成。** 所有数字都来自 jiuqi {version} 按 `competition` 规则的自对弈，每手搜索很短。\
水平更高的棋手可能得出不同的结果。[English](layouts.md)

*得分率*是所得分数占总分的比例，和棋算半分。括号内是它的 95% 置信区间。

## 开局落点

头两子下在 `g7` 和 `h8`。每张表比较搜索最看好的 {searched} 个落点，以及 `g8`、`f6` 和远角 `a1`；\
未列出的点也可能同样好。得分率最高的 {followed} 个第三手，各自再比较第四手。

{placements}

## 定式

{patterns}

## 黑方的优势

{ladder}

## 方法

本页及插图由 `tools/atlas.py FOLDER --size {size}` 生成。落点和黑方得分率来自[推演](rollouts.md)，\
前者使用默认的搜索量；定式来自对 `jiuqi selfplay --best --finish 100` 所下对局的[统计](statistics.md)。\
局数少于其他落点的，是因明显较差而被提前淘汰。

只有把表中所有两两比较都考虑在内、差别仍然显著时，才说一手棋更好。其他地方，只有两个区间互不重叠才说有差别。\
表中最高的得分率往往带一点运气；每二十个区间中，约有一个不含真值。
""",
    "third": "### `{moves}` 之后白方的落点",
    "fourth": "### `{moves}` 之后黑方的落点",
    "diagram": "{moves} 之后的棋盘，各落点以字母标出",
    "chart": "表中的得分率及其区间",
    "move columns": "字母|落点|落子方得分率|局数|不同的对局",
    "level": "`{move}` 的得分率最高，但这些对局还分不出它与 {others} 的高下。",
    "better": "`{move}` 优于 {others}。",
    "patterns": """\
共 {games} 局，全部下到终局。每局的前 6 至 14 手随机下在中心附近，因此会出现正确防守时本可避免的定式。\
编号见[十六种定式](patterns.md)。不足 {least} 局的不列得分率。

{table}

{verdict}能做成定式的一方往往开局在别的方面也较好，所以这并不说明定式本身的价值。本页不断言某个定式优于另一个。""",
    "pattern columns": "定式|白方做成的局数|出现率|白方得分率|黑方做成的局数|出现率|黑方得分率",
    "any": "任一定式",
    "white": "白方",
    "black": "黑方",
    "pattern higher": "{side}做成定式时，得分率高于它在全部对局中的 {overall}。",
    "pattern lower": "{side}做成定式时，得分率低于它在全部对局中的 {overall}。",
    "pattern unclear": "{side}做成定式时的得分率，与它在全部对局中的 {overall} 看不出差别。",
    "ladder": """\
这些对局从 `g7 h8` 开始，下到终局，双方搜索量相同。只有最后一行在布子时使用[试战](architecture.md#the-search)。

{table}

{count} 档棋力中，有 {ahead} 档黑方得分率的整个区间高于一半。{trend}""",
    "ladder columns": "走子每手节点数|布子每手节点数|黑方得分率|局数",
    "trend higher": "棋力最高一档的黑方得分率高于最低一档。",
    "trend lower": "棋力最高一档的黑方得分率低于最低一档。",
    "trend unclear": "这些对局看不出最低一档与最高一档有差别。",
    "comma": "、",
    "space": "",
}

TEXTS = {"en": ENGLISH, "zh": CHINESE}
