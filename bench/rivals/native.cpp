// The baseline's method in C++, with and without branches, since each wins on some grids.
// Usage: native WIDTH HEIGHT
// Reads the cells, and then a letter for each sample: b for branches, n for none. Answers each with
// a line: the mean time in ms of a batch of melts, and then the cells that melt in each hour.
// The grid must have a border of air.
#include <algorithm>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <vector>

using Melted = std::vector<int>;

// A counter drops by one for each exposed side, so it reaches its own mark once and never the other.
constexpr uint8_t MELTS = 16, FLOODS = 48, OUTSIDE = 0;

template <bool branches>
Melted melt(const std::vector<uint8_t>& cells, int width) {
  // A row of outside air above and below keeps every neighbour in range. Rows may wrap into
  // each other, since both of their ends are in the border.
  std::vector<uint8_t> storage(cells.size() + 2 * width, OUTSIDE);
  uint8_t* __restrict counters = storage.data();
  std::transform(cells.begin(), cells.end(), counters + width, [](uint8_t cell) { return cell ? MELTS + 2 : FLOODS + 1; });
  std::unique_ptr<int[]> opened(new int[cells.size() + 1]), melting(new int[cells.size() + 1]);
  counters[opened[0] = width] = OUTSIDE;

  Melted melted;
  for (int count = 1;; opened.swap(melting)) {
    int melts = 0;
    auto expose = [&, air = opened.get(), cheese = melting.get()](int cell) {
      if (!branches) {
        const uint8_t left = --counters[cell];
        air[count] = cheese[melts] = cell;
        count += left == FLOODS;
        melts += left == MELTS;
      } else if (const uint8_t needed = counters[cell]) {
        counters[cell] = needed == MELTS + 2 ? MELTS + 1 : OUTSIDE;
        if (needed == MELTS + 1) cheese[melts++] = cell;
        if (needed == FLOODS + 1) air[count++] = cell;
      }
    };
    for (int next = 0; next < count;) {
      const int cell = opened[branches ? --count : next++];
      expose(cell - 1), expose(cell + 1), expose(cell - width), expose(cell + width);
    }
    if (melts == 0) return melted;
    melted.push_back(count = melts);
  }
}

constexpr double BATCH_MS = 20;

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  const int width = std::atoi(argv[1]);
  std::vector<uint8_t> cells(size_t(width) * std::atoi(argv[2]));
  if (std::fread(cells.data(), 1, cells.size(), stdin) != cells.size()) return 1;
  for (int variant; (variant = std::getchar()) != EOF;) {
    const auto start = std::chrono::steady_clock::now();
    Melted melted;
    double ms = 0;
    int calls = 0;
    for (; ms < BATCH_MS; calls++) {
      melted = variant == 'b' ? melt<true>(cells, width) : melt<false>(cells, width);
      ms = std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
    }
    std::printf("%f", ms / calls);
    for (int count : melted) std::printf(" %d", count);
    std::printf("\n");
    std::fflush(stdout);
  }
}
