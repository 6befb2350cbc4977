export type { Best } from './checkpoint.js';
export { evaluate } from './evaluate.js';
export { checkRunFolder, stageFolder } from './folder.js';
export { progressBar } from './progress.js';
export type { StepReport } from './report.js';
export { type Settings, settingsSchema } from './settings.js';
export type * from './task.js';
export * from './train.js';
export * from './verdicts.js';
