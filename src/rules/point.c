#include "rules/point.h"

#include "rules/rules.h"

PointText point_text(Point point) {
    PointText name = {{(char)('a' + point_column(point))}};
    int number = point_row(point) + 1;
    if (number >= 10)
        name.text[1] = '1';
    name.text[1 + (number >= 10)] = (char)('0' + number % 10);
    return name;
}

Point point_scan(const char **cursor) {
    const char *next = *cursor;
    int column = *next >= 'a' ? *next - 'a' : *next - 'A';
    if (column < 0 || column >= MAX_BOARD_SIZE || next[1] < '1' || next[1] > '9')
        return NO_POINT;
    int number = 0;
    for (next++; *next >= '0' && *next <= '9'; next++) {
        number = 10 * number + (*next - '0');
        if (number > MAX_BOARD_SIZE)
            return NO_POINT;
    }
    *cursor = next;
    return point_at(column, number - 1);
}
