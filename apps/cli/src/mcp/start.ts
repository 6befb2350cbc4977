import { printable } from '@adduce/command';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import type { Host } from '../verify.js';
import { createMcpServer, type McpFlags } from './tools.js';

/** The process lives until its standard input ends, and the calls in hand are answered. */
export async function mcp(flags: McpFlags, host: Host, version: string): Promise<void> {
  const server = await createMcpServer(flags, host, version);
  server.server.onerror = ({ message }) => host.stderr.write(`${printable(message)}\n`);
  await server.connect(new StdioServerTransport(process.stdin, host.stdout));
}
