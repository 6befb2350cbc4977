#!/usr/bin/env node
import { deckerCommand, runCommand } from '../dist/index.js';

await runCommand(deckerCommand().name('adduce-decker'));
