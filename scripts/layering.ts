import { readdirSync, readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { posix } from 'node:path';
import ts from 'typescript';
import { listPackages, runtimeDependencies, SCOPE, type WorkspacePackage } from './workspace.js';

/** Each package, and those that it may import. All may import `verdict` and `files`. */
type Layer = Record<string, string[]>;

const WITHOUT_TENSORS: Layer = {
  verdict: [],
  files: [],
  text: [],
  tables: ['text'],
  keypoints: ['text', 'tables'],
  calculator: ['text', 'tables'],
  knowledge: ['text'],
  facts: ['text'],
  readers: ['tables'],
  datasets: ['tables', 'readers'],
  models: [],
};
const TENSORS: Layer = {
  nn: [],
  engine: ['nn'],
  encoders: ['nn'],
  aae: ['nn'],
  contrastive: ['nn'],
  alignment: ['nn'],
  rgcn: ['nn'],
  trainer: ['nn', 'engine'],
  'model-store': ['nn', 'engine', 'encoders'],
};
const modelParts = Object.keys({ ...WITHOUT_TENSORS, ...TENSORS }).filter(
  (id) => id !== 'readers' && id !== 'datasets',
);
const VERIFIERS: Layer = { lka: modelParts, decker: modelParts, check: ['text', 'tables'], report: ['tables'] };
const LIBRARIES: Layer = { ...WITHOUT_TENSORS, ...TENSORS, ...VERIFIERS, command: ['nn', 'engine', 'trainer'] };
const libraries = Object.keys(LIBRARIES);
const APPS: Layer = {
  'lka-trainer': libraries,
  'decker-trainer': libraries,
  cli: [...libraries, 'lka-trainer', 'decker-trainer'],
};
const MAY_IMPORT = new Map(Object.entries({ ...LIBRARIES, ...APPS }));

const TENSOR_LIBRARY = /^(@tensorflow\/|onnxruntime-)/;
const SOURCE = /\.[cm]?[jt]s$/;
const TEST_CODE = /\.test\.ts$|(^|\/)fixtures(\/|\.ts$)/;

/** One sentence for each dependency or import in the workspace at `root` that crosses the layers. */
export function findLayeringFaults(root: string): string[] {
  const packages = listPackages(root);
  return packages.flatMap((owner) => {
    if (!MAY_IMPORT.has(owner.id)) return [`${owner.folder} is in no layer.`];
    if (owner.manifest.name !== SCOPE + owner.id) return [`${owner.folder} must be named ${SCOPE}${owner.id}.`];
    const dependencyFaults = Object.keys(runtimeDependencies(owner.manifest))
      .filter((name) => !mayUse(owner.id, name))
      .map((name) => `${owner.folder}/package.json depends on ${name}, which its layer may not use.`);
    const importFaults = listImports(root, owner).flatMap(({ file, specifier }) => {
      const fault = importFault(owner, file, specifier, packages);
      return fault ? [`${file} imports ${specifier}, ${fault}.`] : [];
    });
    return [...dependencyFaults, ...importFaults];
  });
}

function mayUse(id: string, name: string): boolean {
  if (TENSOR_LIBRARY.test(name)) return !Object.hasOwn(WITHOUT_TENSORS, id);
  if (!name.startsWith(SCOPE)) return true;
  return ['verdict', 'files', ...(MAY_IMPORT.get(id) ?? [])].includes(name.slice(SCOPE.length));
}

function importFault(owner: WorkspacePackage, file: string, specifier: string, packages: WorkspacePackage[]) {
  if (isBuiltin(specifier)) return undefined;
  if (specifier.startsWith('.')) {
    const inside = posix.join(posix.dirname(file), specifier).startsWith(`${owner.folder}/`);
    return inside ? undefined : 'which is outside its package';
  }
  const name = specifier.split('/', specifier.startsWith('@') ? 2 : 1).join('/');
  if (!mayUse(owner.id, name)) return 'which its layer may not use';

  // A devDependency from elsewhere is inlined by the build; one of ours never is.
  const inlined = name.startsWith(SCOPE) ? {} : owner.manifest.devDependencies;
  const declared = { ...inlined, ...runtimeDependencies(owner.manifest) };
  if (!Object.hasOwn(declared, name)) return 'which its package.json does not list';

  const exported = packages.find(({ manifest }) => manifest.name === name)?.manifest.exports;
  return exported && !exported[specifier.replace(name, '.')] ? `which ${name} does not export` : undefined;
}

/** Static, dynamic and type-only imports in a package's source. */
function listImports(root: string, { folder }: WorkspacePackage): { file: string; specifier: string }[] {
  return readdirSync(`${root}/${folder}/src`, { recursive: true, encoding: 'utf8' })
    .map((path) => `${folder}/src/${path.replaceAll('\\', '/')}`)
    .filter((file) => SOURCE.test(file) && !TEST_CODE.test(file))
    .flatMap((file) => {
      const { importedFiles } = ts.preProcessFile(readFileSync(`${root}/${file}`, 'utf8'), true, true);
      return importedFiles.map(({ fileName }) => ({ file, specifier: fileName }));
    });
}
