export { lkaCommand } from './command.js';
export { runCommand } from './run-command.js';
