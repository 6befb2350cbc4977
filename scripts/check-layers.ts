import { findLayeringFaults } from './layering.js';

const faults = findLayeringFaults('.');
for (const fault of faults) console.error(fault);
process.exitCode = faults.length > 0 ? 1 : 0;
