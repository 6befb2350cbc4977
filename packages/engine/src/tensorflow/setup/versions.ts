import { createRequire } from 'node:module';
import { PINS } from './pins.js';

/** The versions that this release runs on, read without loading them. */
export function engineVersions(): Record<string, string> {
  const installed = (name: string): string => createRequire(import.meta.url)(`${name}/package.json`).version;
  return {
    'TensorFlow.js': installed('@tensorflow/tfjs'),
    'ONNX Runtime': installed('onnxruntime-node'),
    TensorFlow: PINS.tensorflow.file.split('-')[1],
  };
}
