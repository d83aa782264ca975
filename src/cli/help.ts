export const HELP = `Melts cheese on a grid, and prints the hours that it takes.

Usage:
  cheese-melt [FILE|-] [options]
  cheese-melt generate KIND WIDTH[xHEIGHT] [--seed N] [--density P] [--format text|pbm]
  cheese-melt bench [FILE] [--json]

FILE is text (rows of 0s and 1s, with or without an "N M" line; CSV; JSON), PBM, PGM, PNG or .npy.
With no FILE, or with -, the grid comes from standard input.

Options:
  --sides 1|2        sides on outside air that melt a cell (default 2)
  --last             add a line with the cells that melt in the last hour
  --json             print { width, height, hours, melted } instead
  --at HOUR          print the grid after that hour instead
  --heatmap OUT.png  also draw each cell's melt hour
  --threshold N      in an image, luma below N is cheese (default 128)
  --invert           in an image, swap cheese and air
  --mask             in an image, any pixel that is not 0 or clear is cheese
  -h, --help         show this help
  -v, --version      show the version

generate prints a grid: solid, noise, swiss, rings, comb or maze.
bench times the kernel against the pure-TypeScript baseline.

Exit status: 0 on success, 1 for bad or unreadable input, 2 for bad usage.
`;
