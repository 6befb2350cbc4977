export { runCommand } from '@adduce/command';
export { deckerCommand } from './command.js';
