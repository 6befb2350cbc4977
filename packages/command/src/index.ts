// Everything here loads quickly, so that `--help` does.
export * from './options.js';
export { runCommand } from './run-command.js';
export * from './terminal.js';
