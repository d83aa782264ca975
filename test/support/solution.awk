# A solution of problem 2638, in a language that starts at once. With -v crash=wide, tall or large,
# it crashes on such grids.
NR == 1 { n = $1; m = $2; next }
{ for (x = 1; x <= NF; x++) if ($x) { cheese[(NR - 2) * m + x - 1] = 1; left++ } }
END {
  if ((crash == "wide" && m > n) || (crash == "tall" && n > m) || (crash == "large" && n * m > 9000)) {
    print "out of range" > "/dev/stderr"
    exit 3
  }
  split(-1 " " 1 " " (0 - m) " " m, steps)
  touches[stack[top = 1] = 0] = 1
  for (hours = 0; left > 0; hours++) {
    for (melting = 0; top > 0; ) {
      cell = stack[top--]
      for (side = 1; side <= 4; side++) {
        to = cell + steps[side]
        if (to < 0 || to >= n * m) continue
        if (++touches[to] == 1 && !(to in cheese)) stack[++top] = to
        else if (touches[to] == 2 && to in cheese) melts[++melting] = to
      }
    }
    for (left -= melting; melting > 0; ) stack[++top] = melts[melting--]
  }
  print hours
}
