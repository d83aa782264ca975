# Problem 2638 by the word of its rule, in a language that starts at once. With -v crash=wide, tall or large,
# it crashes on such grids.
NR == 1 { n = $1; m = $2; next }
{ for (x = 1; x <= NF; x++) if ($x) { cheese[(NR - 2) * m + x - 1] = 1; left++ } }
END {
  if ((crash == "wide" && m > n) || (crash == "tall" && n > m) || (crash == "large" && n * m > 9000)) {
    print "out of range" > "/dev/stderr"
    exit 3
  }
  split(-1 " " 1 " " (0 - m) " " m, steps)
  for (hours = 0; left > 0; hours++) {
    split("", touches)
    touches[stack[top = 1] = 0] = 1
    while (top > 0) {
      cell = stack[top--]
      for (side = 1; side <= 4; side++) {
        to = cell + steps[side]
        if (to >= 0 && to < n * m && touches[to]++ == 0 && !(to in cheese)) stack[++top] = to
      }
    }
    for (cell in touches) if (touches[cell] >= 2 && cell in cheese) { delete cheese[cell]; left-- }
  }
  print hours
}
