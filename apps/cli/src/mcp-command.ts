import { Command } from 'commander';
import type { McpFlags } from './mcp/tools.js';
import { addModelOptions } from './serve/model-options.js';
import type { Host } from './verify.js';

const EXAMPLES = `
With no --root it reads no file, and evidence must come in the call.

Example:
  adduce mcp --root reports data`;

export function mcpCommand(host: Host, version: string): Command {
  const command = new Command('mcp')
    .description('Offer verification to agents, over the Model Context Protocol on stdio.')
    .option('--root <dir...>', 'the folders whose files may be read');
  return addModelOptions(command)
    .addHelpText('after', EXAMPLES)
    .action(async (flags: McpFlags) => (await import('./mcp/start.js')).mcp(flags, host, version));
}
