// The built declarations, as the type checker and an editor see them. One program, slow to make, serves every test.
import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import ts from "typescript";
import { describe, expect, test } from "vitest";
import { ROOT } from "../support/command.js";

const [HERE, DIST] = [join(ROOT, "test/types"), join(ROOT, "dist")];
const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));
const entries = Object.entries(readJson(join(ROOT, "package.json")).exports)
  .filter(([, { types }]) => types)
  .map(([path, { types }]) => [`cheese-melt${path.slice(1)}`, join(ROOT, types)]);

const { fileNames, options } = ts.parseJsonConfigFileContent(readJson(join(HERE, "tsconfig.json")), ts.sys, HERE);
const program = ts.createProgram([...fileNames, ...entries.map(([, types]) => types)], options);
const checker = program.getTypeChecker();

const filesIn = (folder) => program.getSourceFiles().filter(({ fileName }) => resolve(fileName).startsWith(folder));
const original = (symbol) => (symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol);
const isOurs = (symbol) => symbol.declarations?.some((node) => filesIn(DIST).includes(node.getSourceFile()));
const isValue = (symbol) => (symbol.flags & ts.SymbolFlags.Value) !== 0;
const namesOf = (symbols) => [...symbols].map(({ name }) => name).sort();
const hasHelp = (item) => /\w.*\.$/s.test(ts.displayPartsToString(item.getDocumentationComment(checker)));

function signaturesOf(symbol) {
  const type = checker.getTypeOfSymbol(symbol).getNonNullableType();
  return [...type.getCallSignatures(), ...type.getConstructSignatures()];
}

function tagsOf(symbol, name) {
  const tags = signaturesOf(symbol).flatMap((signature) => signature.getJsDocTags());
  return tags.filter((tag) => tag.name === name).map(({ text }) => ts.displayPartsToString(text));
}

/** The symbols, and every type of the package that they name, however indirectly. */
function withTypesNamedBy(symbols) {
  const found = new Set(symbols);
  const visit = (node) => {
    const name = node.typeName ?? node.qualifier ?? (ts.isExpressionWithTypeArguments(node) && node.expression);
    const symbol = name && original(checker.getSymbolAtLocation(name));
    if (symbol && isOurs(symbol) && !(symbol.flags & ts.SymbolFlags.TypeParameter)) found.add(symbol);
    ts.forEachChild(node, visit);
  };
  for (const { declarations } of found) declarations.forEach(visit);
  return found;
}

test("the files beside this one type-check, and so do the declarations", () => {
  expect(filesIn(HERE)).not.toEqual([]);
  const errors = [...filesIn(HERE), ...filesIn(DIST)].flatMap((file) => [
    ...program.getSyntacticDiagnostics(file),
    ...program.getSemanticDiagnostics(file),
  ]);
  expect(ts.formatDiagnostics(errors, ts.createCompilerHost(options))).toBe("");
});

test("only the declarations that an entry reaches are in dist/", () => {
  const built = readdirSync(DIST, { recursive: true }).filter((path) => path.endsWith(".d.ts"));
  const reached = filesIn(DIST).map(({ fileName }) => resolve(fileName));
  expect(built.map((path) => join(DIST, path)).sort()).toEqual(reached.sort());
});

describe.each(entries)("%s", (entry, types) => {
  const exported = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(types))).map(original);
  const values = exported.filter(isValue);
  const functions = values.filter(({ flags }) => !(flags & ts.SymbolFlags.Class));

  test("declares the values that it has, and the types that they name", async () => {
    expect(namesOf(values)).toEqual(Object.keys(await import(entry)).sort());
    expect(namesOf(exported)).toEqual(expect.arrayContaining(namesOf(withTypesNamedBy(values))));
  });

  test("shows its functions as functions, and says what each throws", () => {
    expect(namesOf(functions.filter(({ flags }) => !(flags & ts.SymbolFlags.Function)))).toEqual([]);
    expect(namesOf(functions.filter((symbol) => tagsOf(symbol, "throws").length === 0))).toEqual([]);
  });

  test("has a sentence of help on every export, signature and method", () => {
    const members = exported.flatMap((symbol) => [...(symbol.members?.values() ?? [])]);
    const methods = members.filter((member) => isValue(member) && signaturesOf(member).length > 0);
    expect(namesOf([...exported, ...methods].filter((symbol) => !hasHelp(symbol)))).toEqual([]);
    const bare = values.flatMap(signaturesOf).filter((signature) => !hasHelp(signature));
    expect(bare.map(({ declaration }) => declaration.getText())).toEqual([]);
  });

  // An example may use all that its entry exports, and says in comments what it prints.
  const examples = functions.flatMap((symbol) => tagsOf(symbol, "example").map((code) => [symbol.name, code]));
  test.each(examples)("the example of %s prints what it says", async (_, code) => {
    const printed = [];
    const scope = { ...(await import(entry)), console: { log: (...parts) => printed.push(parts.join(" ")) } };
    await new Function(...Object.keys(scope), `return (async () => {${code}\n})()`)(...Object.values(scope));
    expect(printed).not.toEqual([]);
    expect(printed).toEqual(code.match(/(?<=^console\.log.*; \/\/ ).*/gm));
  });

  test("has an example for each function that melts", () => {
    const shown = examples.map(([name]) => name);
    expect(shown).toEqual(expect.arrayContaining(namesOf(functions).filter((name) => /melt/i.test(name))));
  });
});
