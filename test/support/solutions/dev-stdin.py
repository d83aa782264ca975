# A right solution of problem 2638, which opens its input by name.
from collections import Counter

_, *rows = [line.split() for line in open("/dev/stdin")]
cheese = {(y, x) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell == "1"}
hours = 0
while cheese:
    touches, outside = Counter({(0, 0): 1}), [(0, 0)]
    for y, x in outside:
        for to in (y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1):
            touches[to] += 1
            if touches[to] == 1 and to not in cheese and 0 <= to[0] < len(rows) and 0 <= to[1] < len(rows[0]):
                outside.append(to)
    cheese = {cell for cell in cheese if touches[cell] < 2}
    hours += 1
print(hours)
