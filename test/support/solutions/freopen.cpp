// A right solution of problem 2638, which reopens its input.
#include <cstdio>
#include <cstring>

int n, m, cheese[100][100], touches[100][100];

void flood(int y, int x) {
  if (y < 0 || y >= n || x < 0 || x >= m || ++touches[y][x] > 1 || cheese[y][x]) return;
  flood(y - 1, x), flood(y + 1, x), flood(y, x - 1), flood(y, x + 1);
}

int main() {
  if (!freopen("/dev/stdin", "r", stdin) || scanf("%d %d", &n, &m) != 2) return 1;
  int left = 0, hours = 0;
  for (int y = 0; y < n; y++)
    for (int x = 0; x < m && scanf("%d", &cheese[y][x]) == 1; x++) left += cheese[y][x];
  for (; left > 0; hours++) {
    memset(touches, 0, sizeof touches);
    flood(0, 0);
    for (int y = 0; y < n; y++)
      for (int x = 0; x < m; x++)
        if (cheese[y][x] && touches[y][x] >= 2) cheese[y][x] = 0, left--;
  }
  printf("%d\n", hours);
}
