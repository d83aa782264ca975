// A library that exports these parts of a function makes the type checker write a name for each.

/** What each of up to five overloads takes and gives, and the members of what they give. */
export declare function partsOf<F>(f: F): F extends {
  (...args: infer A1): infer R1;
  (...args: infer A2): infer R2;
  (...args: infer A3): infer R3;
  (...args: infer A4): infer R4;
  (...args: infer A5): infer R5;
}
  ? [A1, A2, A3, A4, A5, R1, R2, R3, R4, R5, Awaited<R5> extends infer R extends { width: number } ? R[keyof R] : never]
  : F extends new (
        ...args: infer A
      ) => infer R
    ? [A, R]
    : never;
