import { EMBEDDED } from './stage.js';
import { type Dependencies, runtimeDependencies, SCOPE, type WorkspacePackage } from './workspace.js';

/**
 * What the root package.json must depend on for an install from a git URL: a link to each of our packages, and all that
 * they need. npm reads this list before anything is built, so it has to be committed.
 */
export function rootDependencies(packages: WorkspacePackage[]): Dependencies {
  const ranges = new Map(packages.map(({ id }) => [SCOPE + id, `file:release/${id}`]));
  for (const { folder, manifest } of packages) {
    for (const [name, range] of Object.entries(runtimeDependencies(manifest))) {
      if (name.startsWith(SCOPE) || name === EMBEDDED) continue;
      const other = ranges.get(name) ?? range;
      if (other !== range) throw new Error(`${folder} wants ${name} ${range}, but another package wants ${other}.`);
      ranges.set(name, range);
    }
  }
  return Object.fromEntries([...ranges].sort(([a], [b]) => (a < b ? -1 : 1)));
}
