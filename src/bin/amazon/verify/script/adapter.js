// Loads a JavaScript file as its author wrote it, and answers queries with one of its functions.
//
// Arguments: the tag that starts each reply, the file, the suite, and the names to look for.
// The file shares the global scope, so all of this is in a function.
(async () => {
  const fs = require("node:fs");
  const modules = require("node:module");
  const { dirname } = require("node:path");
  const { pathToFileURL } = require("node:url");
  const { inspect } = require("node:util");
  const vm = require("node:vm");

  const [tag, path, suite, ...names] = process.argv.slice(1);
  const queries = fs.readFileSync(0, "utf8").split("\n").filter(Boolean);
  const source = fs.readFileSync(path, "utf8");
  process.argv = [process.argv[0], path];

  // Replies keep the real standard output, and whatever the file prints goes nowhere.
  const write = process.stdout.write.bind(process.stdout);
  process.stdout.write = () => true;
  /** @type {(line: string) => Promise<unknown>} */
  const say = (line) =>
    new Promise((done) => write(`\n${tag}${line.replace(/\s+/g, " ")}\n`, done));

  /** @type {(error: unknown) => string} */
  const describe = (error) => {
    if (!(error instanceof Error)) return `threw ${inspect(error).slice(0, 200)}`;
    const line = error.stack?.split(`${path}:`)[1]?.match(/^\d+/);
    return `${error.name}: ${error.message.slice(0, 200)}${line ? ` (line ${line})` : ""}`;
  };

  /** Evaluates a name in the file's own scope, exported or not. @type {(name: string) => any} */
  let evaluate = (name) => vm.runInThisContext(name);
  /** @type {{ exports: any }} */
  const subject = { exports: {} };

  const load = async () => {
    let script;
    try {
      script = new vm.Script(source, { filename: path });
    } catch (error) {
      if (!/^\s*(import|export)\b/m.test(source) && !path.endsWith(".mjs")) throw error;
      // An ES module keeps its scope to itself, so it is loaded with one more export.
      const url = pathToFileURL(path).href;
      const loaded = {
        format: "module",
        shortCircuit: true,
        source: `${source}\nexport const evaluate$ = (name$) => eval(name$);`,
      };
      const hook = `export const load = (url, context, next) => url.endsWith("?subject") ? ${JSON.stringify(loaded)} : next(url, context);`;
      modules.register(`data:text/javascript,${encodeURIComponent(hook)}`);
      subject.exports = await import(`${url}?subject`);
      evaluate = subject.exports.evaluate$;
      return;
    }
    const globals = {
      module: subject,
      exports: subject.exports,
      require: modules.createRequire(path),
    };
    Object.assign(globalThis, globals, { __filename: path, __dirname: dirname(path) });
    script.runInThisContext();
  };

  /** @type {(name: string) => any} */
  const lookUp = (name) => {
    try {
      if (/^[\p{ID_Continue}$]+$/u.test(name)) return evaluate(name);
    } catch {
      // The file declares no such name, but may export it.
    }
    return subject.exports?.[name];
  };

  /** @returns {Function | undefined} */
  const find = () => {
    const declared = [...source.matchAll(/\b(?:class|function|const|let|var)\s+([\w$]+)/g)].map(
      (match) => match[1],
    );
    for (const fullName of names) {
      const [name, ownerName] = fullName.split(".").reverse();
      if (!ownerName && typeof lookUp(name) === "function") return lookUp(name);
      for (const owner of ownerName
        ? [lookUp(ownerName)]
        : [...declared.map(lookUp), subject.exports]) {
        if (typeof owner?.[name] === "function") return owner[name].bind(owner);
        // A method gets a new instance each time, as on the puzzle sites.
        if (typeof owner?.prototype?.[name] === "function")
          return (/** @type {unknown[]} */ ...words) => new owner()[name](...words);
      }
    }
    return undefined;
  };

  /** The result as the protocol writes it. @type {(result: any) => string} */
  const reply = (result) => {
    if (suite === "checkmate") {
      const counts = typeof result === "object" ? Array.from(result ?? []) : [];
      const isWhole = (/** @type {unknown} */ count) =>
        Number.isInteger(count) || typeof count === "bigint";
      if (counts.length === 4 && counts.every(isWhole)) return counts.join(" ");
    } else if (suite === "attacks") {
      if (typeof result === "bigint") return `0x${result.toString(16)}`;
    } else if (
      [true, false, 0, 1].includes(result) ||
      (suite === "color" && /^(black|white)$/i.test(result))
    ) {
      return String(result);
    }
    const wanted = { checkmate: "four integers", attacks: "a BigInt" }[suite] ?? "true or false";
    return `error: returned ${inspect(result).slice(0, 200)}, not ${wanted}`;
  };

  try {
    await load();
  } catch (error) {
    // Tests at the foot of a file often fail here, after the function is defined.
    if (!find()) {
      fs.writeSync(2, `${path} does not load: ${describe(error)}\n`);
      process.exit(1);
    }
    await say(`warning: ${describe(error)}`);
  }

  const solve = find();
  if (!solve) await say("not found");
  for (const query of solve ? queries : []) {
    const words = query.split(" ").map((word) => (word.startsWith("0x") ? BigInt(word) : word));
    const answer = await (async () => reply(await solve?.(...words)))().catch(
      (error) => `error: ${describe(error)}`,
    );
    await say(`${query} ${answer}`);
  }
  process.exit(0);
})();
