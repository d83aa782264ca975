// Finds the threshold between an image's two shades, by asking how much of the image is darker than a few levels.

/** Eight tell any two neighbouring levels apart, and the rest find the gap in a grainy image. */
const MOST_QUESTIONS = 12;

/** A level of brightness, and the share of the image that is darker. */
interface Mark {
  level: number;
  darker: number;
}

/** The pixels between two marks. */
type Band = [from: Mark, to: Mark];

const shareOf = ([from, to]: Band): number => to.darker - from.darker;
const middleOf = ([from, to]: Band): number => (from.level + to.level) / 2;

/** The first item with the highest score, if any scores above 0. */
function best<T>(items: T[], score: (item: T) => number): T | undefined {
  const scores = items.map((item) => score(item) || 0);
  const highest = Math.max(...scores);
  return highest > 0 ? items[scores.indexOf(highest)] : undefined;
}

/** Otsu's measure of how well a mark parts the image: the variance between its dark side and its light side. */
function separation(bands: Band[], { level, darker }: Mark): number {
  const total = (side: Band[]): number => side.reduce((sum, band) => sum + shareOf(band) * middleOf(band), 0);
  const dark = total(bands.filter((band) => middleOf(band) < level)) / darker;
  const light = total(bands.filter((band) => middleOf(band) > level)) / (1 - darker);
  return darker * (1 - darker) * (light - dark) ** 2;
}

/** Colours that are equally bright have no threshold. */
export async function findThreshold(shareDarkerThan: (level: number) => Promise<number>): Promise<number | undefined> {
  const bands: Band[] = [
    [
      { level: 0, darker: 0 },
      { level: 256, darker: 1 },
    ],
  ];
  const marks: Mark[] = [];
  while (marks.length < MOST_QUESTIONS) {
    // Each question halves the band that leaves the most in doubt.
    const band = best(bands, (band) => shareOf(band) * (band[1].level - band[0].level - 1));
    if (!band) break;
    const mark = { level: middleOf(band), darker: await shareDarkerThan(middleOf(band)) };
    marks.push(mark);
    bands.splice(bands.indexOf(band), 1, [band[0], mark], [mark, band[1]]);
  }
  return best(marks, (mark) => separation(bands, mark))?.level;
}
