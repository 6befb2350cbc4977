#!/usr/bin/env node
import { lkaCommand, runCommand } from '../dist/index.js';

await runCommand(lkaCommand().name('adduce-lka'));
