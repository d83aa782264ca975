import type { MeltResult, TimedMeltResult, WithLeft, WithOverview } from "./types.js";

type Given<Result, When> = When extends "later" ? Promise<Result> : Result;

/**
 * The signatures of every function that melts: its result has what its options ask for.
 * They are overloads, since a generic function could not share an array with `meltBaseline`.
 */
export interface Melts<From, Options, When extends "now" | "later"> {
  (source: From, options: Options & { times: true; overview: true }): Given<TimedMeltResult & WithOverview, When>;
  (source: From, options: Options & { times: true }): Given<TimedMeltResult, When>;
  (source: From, options: Options & { overview: true }): Given<MeltResult & WithOverview, When>;
  (source: From, options: Options & { until: number }): Given<MeltResult & WithLeft, When>;
  (source: From, options?: Options): Given<MeltResult, When>;
}
