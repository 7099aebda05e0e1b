// The layering of src/, as docs/architecture.md gives it. A tree maps each file's path under src/ to its text.

/** Who may use the upper folders. Any other folder may be used by anything that makes no cycle. */
const ONLY_FOR = { app: [], cluster: ["app"], api: ["app", "cluster"] };
/** All that the lower folders may use. */
const AT_MOST = { base: [], db: ["base"], outbound: ["base"], http: ["base", "outbound"] };
const OUTSIDE_HEADERS = [
  { header: /#include <boost\/(asio|beast)/, what: "Asio or Beast", folders: ["http"] },
  { header: /#include <libpq/, what: "libpq", folders: ["db", "backup"] },
];

const folderOf = (path) => path.split("/")[0];
const matches = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);
const includesOf = (text) => matches(text, /^#include "([^"]+)"/gm);
const filesOf = (tree, ending) => Object.entries(tree).filter(([path]) => ending.test(path));
const code = (tree) => filesOf(tree, /\.[ch]pp$/);

/** For each folder, the others that it includes. */
function usesIn(tree) {
  const uses = new Map(
    filesOf(tree, /CMakeLists\.txt$/).map(([path]) => [folderOf(path), new Set()]),
  );
  for (const [path, text] of code(tree)) {
    for (const used of includesOf(text).map(folderOf)) {
      if (used !== folderOf(path)) uses.get(folderOf(path)).add(used);
    }
  }
  return uses;
}

function* links(tree) {
  for (const [folder, used] of usesIn(tree)) {
    const list = tree[`${folder}/CMakeLists.txt`].match(/\bUSES([a-z_\s]*)/)?.[1] ?? "";
    const linked = new Set(list.match(/\w+/g));
    for (const name of used)
      if (!linked.has(name)) yield `${folder} includes ${name}, which is not in its USES`;
    for (const name of linked)
      if (!used.has(name)) yield `${folder} USES ${name}, but includes nothing of it`;
  }
}

function* directions(tree) {
  const uses = usesIn(tree);
  for (const [folder, used] of uses) {
    for (const name of used) {
      const isAllowed =
        (ONLY_FOR[name]?.includes(folder) ?? true) && (AT_MOST[folder]?.includes(name) ?? true);
      if (!isAllowed) yield `${folder} may not use ${name}`;
    }
    const reached = new Set(used);
    for (const name of reached) for (const next of uses.get(name) ?? []) reached.add(next);
    if (reached.has(folder)) yield `${folder} is in a cycle`;
  }
}

function* includes(tree) {
  for (const [path, text] of code(tree)) {
    for (const { header, what, folders } of OUTSIDE_HEADERS) {
      if (header.test(text) && !folders.includes(folderOf(path))) yield `${path} includes ${what}`;
    }
    for (const included of includesOf(text)) {
      if (included.endsWith(".sql.hpp") && folderOf(included) !== folderOf(path)) {
        yield `${path} includes another folder's SQL`;
      }
      const areRoutes = [path, included].every((name) => name.startsWith("api/routes/"));
      if (areRoutes && included !== path.replace(/cpp$/, "hpp"))
        yield `${path} includes other routes`;
    }
    if (folderOf(path) === "api" && /\bsql::|db::Transaction|run_script/.test(text))
      yield `${path} holds SQL`;
  }
}

/** Two statements of one name would link as one, without a word. */
function* statements(tree) {
  const run = new Set(code(tree).flatMap(([, text]) => matches(text, /\bsql::(\w+)/g)));
  const seen = new Set();
  for (const name of filesOf(tree, /\.sql$/).flatMap(([, text]) =>
    matches(text, /^-- name: (\w+)/gm),
  )) {
    if (seen.has(name)) yield `two statements are named ${name}`;
    if (!run.has(name)) yield `nothing runs the statement ${name}`;
    seen.add(name);
  }
}

export const faultsIn = (tree) =>
  [links, directions, includes, statements].flatMap((rule) => [...rule(tree)]);
