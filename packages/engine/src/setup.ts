// Installs the TensorFlow engine, and describes what is installed, without loading any engine.
export { type Gpu, type GpuSurvey, surveyGpus } from './tensorflow/gpu.js';
export { isSetUp } from './tensorflow/runtime.js';
export { type Installed, type SetupOptions, setUp } from './tensorflow/setup/install.js';
export { cacheDirectory, platformFault } from './tensorflow/setup/layout.js';
export { PINS, type Pin } from './tensorflow/setup/pins.js';
export type { Progress } from './tensorflow/setup/progress.js';
export { engineVersions } from './tensorflow/setup/versions.js';
