// Everything here loads quickly, so that `--help` does.
export * from './options.js';
export * from './printable.js';
export { runCommand } from './run-command.js';
