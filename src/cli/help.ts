export const HELP = `Melts cheese on a grid, and prints the hours that it takes.

Usage:
  cheese-melt [FILE...] [options]
  cheese-melt generate KIND WIDTH[xHEIGHT] [--seed N] [--density P] [--format FORMAT]
  cheese-melt bench [FILE] [--kind KIND,...] [--size WIDTH[xHEIGHT],...] [--seed N] [--density P]
                    [--sides 1|2] [--times] [--time MS] [--rival FILE] [--json]

FILE is text (rows of 0s and 1s, with or without an "N M" line; CSV; JSON), .npy, PBM, PGM or PNG.
With no FILE, or with -, the grid comes from standard input. With many files, each gets a line.

Options:
  --sides 1|2        sides on outside air that melt a cell (default 2)
  --last             add a line with the cells that melt in the last hour
  --json             print { width, height, hours, melted } instead, with any warnings
  --at HOUR          print the grid after that hour instead
  --format FORMAT    the format of that grid: text (the default), pbm, npy or png
  --times OUT        also write each cell's melt hour to OUT.npy or OUT.csv
  --times -          print each cell's melt hour instead
  --heatmap OUT.png  also draw each cell's melt hour, or an overview past 2^28 cells
  --force            let --times and --heatmap replace a file that exists
  -h, --help         show this help
  -v, --version      show the version

In a picture, cheese is what stands out from the background. These overrule that:
  --threshold N      cheese is a luma below N
  --mask             cheese is any pixel that is not 0 or transparent; in a .npy file, any value but 0
  --alpha            cheese is any pixel that is not fully transparent;
                     with --threshold N, any whose alpha is at least N
  --background HEX   cheese is any opaque pixel that differs from that colour, such as ff00ff
  --tolerance N      with --background, how far a channel may differ and be air (default 10)
  --invert           swap cheese and air; alone, cheese is a luma of 128 or more

generate prints a grid: solid, noise, swiss, rings, comb or maze.
  --seed N           picks another noise, swiss or maze; the same seed gives the same grid (default 1)
  --density P        the share of cheese in noise, from 0 to 1 (default 0.5)
  --format FORMAT    text (the default), pbm, npy or png

bench times the kernel against the pure-TypeScript baseline, on FILE or generated grids.
For a picture, it takes the flags for pictures above.
  --kind, --size     the grid to generate (default swiss, 2048); lists, or --kind all, give a table
  --seed, --density  as for generate
  --times            have every solver give each cell's melt hour too
  --time MS          how long to time each solver on each grid (default 500)
  --rival FILE       also time your own solver: a module whose default export takes
                     { width, height, data } and returns the hours, or with --times, { hours, times }

Exit status: 0 on success, 1 for bad input or output that cannot be written, 2 for bad usage.
`;
