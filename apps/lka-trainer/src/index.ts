export { runCommand } from '@adduce/command';
export { lkaCommand } from './command.js';
