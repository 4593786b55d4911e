// Loads a JavaScript or TypeScript file as its author wrote it, and calls a function on each line of the input.
//
// Arguments: the file, the tag that starts each reply, and a name with those of any functions to call
// first, or else --find and several names.
const fs = require("node:fs");
const modules = require("node:module");
const { basename, dirname, join, resolve } = require("node:path");
const { pathToFileURL } = require("node:url");
const { inspect } = require("node:util");
const vm = require("node:vm");

const [path, tag, ...names] = process.argv.slice(2);
const queries = fs.readFileSync(0, "utf8").split("\n").filter(Boolean);
const source = fs.readFileSync(path, "utf8").replace(/^\uFEFF?(#!.*)?/, "");
process.argv = [process.argv[0], path];

// Replies keep the real standard output, and whatever the file prints goes nowhere.
const write = process.stdout.write.bind(process.stdout);
process.stdout.write = () => true;
/** @type {(line: string) => Promise<unknown>} */
const say = (line) => new Promise((done) => write(`\n${tag}${line.replace(/\s+/g, " ")}\n`, done));

// Nothing at the foot of the file may end the run, now or later.
const exit = process.exit.bind(process);
class Exit extends Error {}
process.exit = () => {
  throw new Exit("it called process.exit");
};

/** @type {(error: unknown) => string} */
const describe = (error) => {
  if (!(error instanceof Error)) return `threw ${inspect(error).slice(0, 200)}`;
  const line = error.stack?.split(path)[1]?.match(/\d+/);
  return `${error.name}: ${error.message.slice(0, 200)}${line ? ` (line ${line})` : ""}`;
};

/** The file's exports, and a way to evaluate a name in its own scope.
 * @type {{ exports: any, evaluate: (name: string) => any }} */
const subject = { exports: {}, evaluate: () => undefined };
Object.assign(globalThis, { subject$: subject });
// It comes first, so that it has run however the file ends.
const OPENING = "subject$.evaluate = (name$) => eval(name$);";

const loadModule = () => {
  const url = `${pathToFileURL(path).href}?subject`;
  const own = `import * as own$ from ${JSON.stringify(url)}; subject$.exports = own$;`;
  const loaded = { format: "module", shortCircuit: true, source: own + OPENING + source };
  const hook = `export const load = (url, context, next) => url.endsWith("?subject") ? ${JSON.stringify(loaded)} : next(url, context);`;
  modules.register(`data:text/javascript,${encodeURIComponent(hook)}`);
  // It may wait for input that never comes.
  return Promise.race([import(url), new Promise((done) => process.once("beforeExit", done))]);
};

// A runner compiles only files, so it gets a copy, whose imports point back beside the original.
const loadTypeScript = async () => {
  const copy = join(__dirname, `subject-${basename(path).toLowerCase()}`);
  const relative = /(\b(?:from|import|require)\s*\(?\s*)(["'])(\.\.?\/.*?)\2/g;
  const moved = source.replace(relative, (_, lead, __, file) => lead + JSON.stringify(resolve(dirname(path), file)));
  fs.writeFileSync(copy, `(globalThis as any).${OPENING.replace("(name$) =>", "(name$: string) =>")}${moved}`);
  const isHooked = ".ts" in require.extensions && !process.versions.bun && !path.endsWith(".mts");
  subject.exports = isHooked ? require(copy) : await import(pathToFileURL(copy).href);
};

const load = async () => {
  if (/\.[cm]?ts$/i.test(path)) return loadTypeScript();
  const scope = {
    module: subject,
    exports: subject.exports,
    require: modules.createRequire(path),
    __filename: path,
    __dirname: dirname(path),
  };
  let script;
  try {
    script = vm.compileFunction(OPENING + source, Object.keys(scope), { filename: path });
  } catch (error) {
    if (!/\b(import|export|await)\b/.test(source)) throw error;
    return loadModule();
  }
  return script.apply(subject.exports, Object.values(scope));
};

/** The value of something that may not be declared, or not be initialised. @type {(get: () => any) => any} */
const tried = (get) => {
  try {
    return get();
  } catch {
    return undefined;
  }
};

/** @type {(name: string) => any} */
const declared = (name) =>
  /^[\p{ID_Continue}$]+$/u.test(name) ? tried(() => subject.evaluate(name)) : undefined;

/** Classes do not count, and nor does what the language provides. @type {(value: any) => boolean} */
const isFunction = (value) =>
  typeof value === "function" &&
  (value.name.startsWith("bound ") || !/^class\b|\[native code\]|^function require\(/.test(String(value)));

/** @type {(fullName: string) => Function | undefined} */
const find = (fullName) => {
  const [name, ownerName] = fullName.split(".").reverse();
  const keys = Object.getOwnPropertyNames(subject.exports ?? {});
  const exported = [subject.exports, ...keys.map((key) => tried(() => subject.exports[key]))];
  const isNamed = (/** @type {any} */ value) => tried(() => value.name) === (ownerName ?? name);
  const named = declared(ownerName ?? name) ?? tried(() => subject.exports[ownerName ?? name]) ?? exported.find(isNamed);
  if (!ownerName && isFunction(named)) return named;
  if (fullName === "default" && isFunction(subject.exports)) return subject.exports;

  const matches = source.matchAll(/\b(?:class|function|const|let|var)\s+([\w$]+)/g);
  const owners = ownerName ? [named] : [...[...matches].map((match) => declared(match[1])), ...exported];
  for (const owner of name === "default" ? [] : owners) {
    if (isFunction(tried(() => owner[name]))) return owner[name].bind(owner);
    // A method gets a new instance each time, as on the puzzle sites.
    if (isFunction(tried(() => owner.prototype[name])))
      return (/** @type {unknown[]} */ ...words) => new owner()[name](...words);
  }
  return undefined;
};

/** A result that may be an answer in the protocol's words, and any other as it is.
 * @type {(result: any) => string} */
const show = (result) => {
  const isWhole = (/** @type {unknown} */ n) => Number.isSafeInteger(n) || typeof n === "bigint";
  if (isWhole(result) || typeof result === "boolean" || /^(black|white)$/i.test(result))
    return String(result);
  if (Number.isInteger(result)) return "error: a Number cannot hold 64 bits, so return a BigInt";
  const counts = typeof result === "object" ? Array.from(result ?? []) : [];
  if (counts.length === 4 && counts.every(isWhole)) return `[${counts.join(", ")}]`;
  return `the ${typeof result} ${inspect(result).slice(0, 200)}`;
};

/** @type {(word: string) => string | number | bigint} */
const argument = (word) => (word.startsWith("0x") ? BigInt(word) : /^\d/.test(word) ? Number(word) : word);

const main = async () => {
  let failure;
  process.on("uncaughtException", () => {});
  try {
    await load();
  } catch (error) {
    if (!(error instanceof Exit)) failure = describe(error);
  }

  if (names[0] === "--find") {
    const found = names.slice(1).filter(find);
    if (failure && found.length === 0) {
      fs.writeSync(2, `${failure}\n`);
      exit(1);
    }
    // Tests at the foot of a file often fail, after the function is defined.
    for (const line of failure ? [...found, `warning: ${failure}`] : found) await say(line);
    return;
  }
  for (const name of names.slice(1)) await find(name)?.();
  const solve = find(names[0]);
  for (const query of solve ? queries : []) {
    const call = async () => show(await solve?.(...query.split(" ").map(argument)));
    await say(await call().catch((error) => `error: ${describe(error)}`));
  }
};

main().then(() => exit(0));
