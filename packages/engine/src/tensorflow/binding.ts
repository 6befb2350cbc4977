export type TensorData = Float32Array | Int32Array | Uint8Array;

/**
 * What we use of tfjs-node-gpu's addon, as `adduce setup` builds it (see setup/addon.ts). Every call is synchronous.
 * Tensors and models are never collected: each id must be deleted. Error messages are cut at 499 bytes.
 */
export interface Binding {
  /**
   * Copies `data` into a tensor in host memory, so the array may be reused at once. An int64 is two Int32Array
   * elements, low word first. There is no way in for bfloat16: cast inside the graph.
   */
  createTensor(shape: readonly number[], dtype: number, data: TensorData): number;
  deleteTensor(id: number): void;
  /** A copy. Reads float32, int32, int64 and bool, and throws on bfloat16 and uint8. */
  tensorDataSync(id: number): TensorData | BigInt64Array;
  /**
   * Opens a session with TensorFlow's default options, which can't be changed from here. So there is no soft placement,
   * and a node with no device goes to the GPU if there is one, even in a run that was meant for the CPU.
   */
  loadSavedModel(directory: string, tags: string): number;
  /**
   * Names are `node:index`, joined by commas. The index is not checked, and without it a name's leading digits are
   * taken for it. There are no targets: to run a node with no output, fetch one that depends on it. With no outputs the
   * result has one hole. Each name is given a buffer as long as the whole list, so keep names short; a call that
   * succeeds frees everything, but one that throws leaks those buffers and its inputs.
   */
  runSavedModel(
    model: number,
    inputs: readonly number[],
    inputNames: string,
    outputNames: string,
  ): { id: number; shape: number[]; dtype: number }[];
  deleteSavedModel(model: number): void;
  /** Whether TensorFlow found a GPU, whichever device was asked for. */
  isUsingGpuDevice(): boolean;
  getNumOfTensors(): number;
  getNumOfSavedModels(): number;
  TF_Version: string;
  TF_FLOAT: number;
  TF_INT32: number;
  TF_INT64: number;
  TF_BOOL: number;
}
