import { writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { ADDON } from './layout.js';
import { explain, type Run } from './tools.js';

/** Included ahead of the addon's source, which is otherwise compiled as it was published. */
const CORRECTIONS = `
#include <cstring>
#include "tensorflow/c/eager/c_api.h"

// The addon lends TensorFlow any JavaScript array that happens to be aligned. A variable then aliases the array, and
// the loan ends on one of TensorFlow's threads, where N-API must not be called.
inline TF_Tensor* CopyIntoTensor(TF_DataType type, const int64_t* shape, int rank, void* data, size_t bytes,
                                 void (*release)(void*, size_t, void*), void* reference) {
  TF_Tensor* tensor = TF_AllocateTensor(type, shape, rank, bytes);
  if (bytes) std::memcpy(TF_TensorData(tensor), data, bytes);
  release(data, bytes, reference);
  return tensor;
}
#define TF_NewTensor CopyIntoTensor

// The addon sends each new tensor to the last GPU, though a session takes its inputs from host memory.
#define TFE_TensorHandleCopyToDevice(handle, context, device, status) TFE_TensorHandleCopySharingTensor(handle, status)

// Left alone, recent GPUs round float32 products to 10 bits.
namespace tsl { void enable_tensor_float_32_execution(bool); }
__attribute__((constructor)) static void KeepFloat32() { tsl::enable_tensor_float_32_execution(false); }
`;

/**
 * libtensorflow logs a banner while it loads, before it reads TF_CPP_MIN_LOG_LEVEL. This library is initialised ahead of
 * it, being the addon's last dependency and having none of its own.
 */
const QUIET = `
#include <cstdlib>
#include "absl/log/globals.h"

__attribute__((constructor)) static void SetLogLevel() {
  if (const char* level = std::getenv("TF_CPP_MIN_LOG_LEVEL"))
    absl::SetMinLogLevel(static_cast<absl::LogSeverityAtLeast>(std::atoi(level)));
}
`;

/** g++'s arguments for code that calls the libtensorflow in `folder`. They go after the sources. */
export function linkTensorFlow(folder: string): string[] {
  const libraries = ['-l:libtensorflow_cc.so.2', '-l:libtensorflow_framework.so.2'];
  // libtensorflow_cc is needed even where none of its symbols is: loading it registers the kernels.
  return [`-I${join(folder, 'include')}`, `-L${folder}`, '-Wl,--no-as-needed', ...libraries];
}

/** Builds the addon from its npm tarball into `folder`, which holds libtensorflow. The folder may then be moved. */
export async function buildAddon(tarball: string, folder: string, scratch: string, run: Run): Promise<void> {
  await run('tar', ['-xzf', tarball, '--no-same-owner', '--strip-components=2', 'package/binding'], { cwd: scratch });
  await writeFile(join(scratch, 'corrections.h'), CORRECTIONS);
  await writeFile(join(scratch, 'quiet.cc'), QUIET);
  const nodeHeaders = createRequire(import.meta.url)('node-api-headers').include_dir;
  const compile = (output: string, args: string[]) =>
    run('g++', ['-std=c++17', '-O2', '-w', '-shared', '-fPIC', '-o', join(folder, output), ...args], {
      cwd: scratch,
      env: { TMPDIR: scratch },
    }).catch(explain("g++ could not build TensorFlow's addon"));

  await compile('libquiet.so', ['quiet.cc', `-I${join(folder, 'include')}`]);
  await compile(ADDON, [
    ...['-include', 'corrections.h', 'tfjs_backend.cc', 'tfjs_binding.cc', `-I${nodeHeaders}`],
    ...[...linkTensorFlow(folder), '-lquiet', '-Wl,-rpath,$ORIGIN'],
  ]);
}

/** Loads the addon in a process of its own, since one that doesn't suit this machine may crash it. */
export async function checkAddon(folder: string, run: Run): Promise<void> {
  const script = 'try { require(process.argv[1]) } catch (error) { console.error(error.message); process.exit(1) }';
  await run(process.execPath, ['--eval', script, join(folder, ADDON)], {
    env: { CUDA_VISIBLE_DEVICES: '', TF_CPP_MIN_LOG_LEVEL: '3' },
  }).catch(explain("TensorFlow can't be loaded on this machine"));
}
