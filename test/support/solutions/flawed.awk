# A solution of problem 2638, in a language that starts at once. It is right, unless -v flaws=... names some of these:
#   holes       takes sealed air for outside air
#   shut        never lets outside air into a hole that a melt has opened
#   corners     lets air through where two cells of cheese meet at a corner
#   eager       runs an hour before it looks for cheese
#   hoard       counts all the cheese, and not that of the last hour
#   wide, tall, large, small    crashes on such grids
# With -v problem=2636, it solves that problem instead.
NR == 1 { n = $1; m = $2; next }
{ for (x = 1; x <= NF; x++) if ($x) { cheese[(NR - 2) * m + x - 1] = 1; left++ } }
END {
  shape = (m > n ? "wide" : n > m ? "tall" : "square") "|" (m >= 100 ? "large" : n * m < 36 ? "small" : "middling")
  if (flaws ~ shape) {
    print "out of range" > "/dev/stderr"
    exit 3
  }
  split(-1 " " 1 " " (0 - m) " " m " " (-1 - m) " " (1 - m) " " (m - 1) " " (m + 1), steps)
  sides = flaws ~ /corners/ ? 8 : 4
  needed = problem == 2636 ? 1 : 2
  all = left
  isShut = flaws ~ /shut/
  touches[stack[top = 1] = 0] = 1
  if (flaws ~ /holes/) for (cell = 1; cell < n * m; cell++) if (!(cell in cheese)) touches[stack[++top] = cell] = 1
  for (hours = 0; top > 0 && (left > 0 || (hours == 0 && flaws ~ /eager/)); hours++) {
    for (melting = 0; top > 0; ) {
      cell = stack[top--]
      for (side = 1; side <= sides; side++) {
        to = cell + steps[side]
        if (to < 0 || to >= n * m) continue
        if (to in cheese) {
          if (side <= 4 && ++touches[to] == needed) melts[++melting] = to
        } else if (++touches[to] == 1 && !(isShut && hours > 0)) stack[++top] = to
      }
    }
    last = flaws ~ /hoard/ ? all : melting
    for (left -= melting; melting > 0; ) stack[++top] = melts[melting--]
  }
  print hours
  if (problem == 2636) print last + 0
}
