export { lkaCommand } from './command.js';
export { runCommand } from './run-command.js';
export { addTargetOptions } from './target-options.js';
