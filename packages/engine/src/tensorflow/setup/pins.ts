/** A published file, and the only contents that we accept for it. */
export interface Pin {
  file: string;
  bytes: number;
  sha256: string;
}

export interface Pins {
  tensorflow: Pin;
  /** The npm tarball that holds the addon's source. */
  addon: Pin & { spec: string };
  nvidia: Pin[];
}

/**
 * NVIDIA's wheels are those of TensorFlow's `and-cuda` extra, less cuRAND and NVSHMEM, which are not on libtensorflow's
 * search path. After changing a pin, raise the revision in layout.ts.
 */
export const PINS: Pins = {
  tensorflow: {
    file: 'tensorflow-2.22.1-cp312-cp312-manylinux_2_27_x86_64.whl',
    bytes: 635_426_755,
    sha256: 'b4798cd26a93f4a13a9b2b5c6559b42fde3ec7b60c60a13d6e523e78d93756fd',
  },
  addon: {
    file: 'tensorflow-tfjs-node-gpu-4.22.0.tgz',
    bytes: 223_379,
    sha256: 'afd5599ee1662e732c00a0ad1f52a3d001bdc118a1f44bd592a0a0ebf2daa4c7',
    spec: '@tensorflow/tfjs-node-gpu@4.22.0',
  },
  nvidia: [
    {
      file: 'nvidia_cublas_cu12-12.9.3.13-py3-none-manylinux_2_27_x86_64.whl',
      bytes: 581_217_458,
      sha256: 'd7d51055f161b317c7105ddaae90e71eda059026074ffef93cf7cde2886bfe72',
    },
    {
      file: 'nvidia_cuda_cupti_cu12-12.8.90-py3-none-manylinux2014_x86_64.manylinux_2_17_x86_64.whl',
      bytes: 10_248_621,
      sha256: 'ea0cb07ebda26bb9b29ba82cda34849e73c166c18162d3913575b0c9db9a6182',
    },
    {
      file: 'nvidia_cuda_nvcc_cu12-12.9.86-py3-none-manylinux2010_x86_64.manylinux_2_12_x86_64.whl',
      bytes: 40_546_229,
      sha256: '5d6a0d32fdc7ea39917c20065614ae93add6f577d840233237ff08e9a38f58f0',
    },
    {
      file: 'nvidia_cuda_nvrtc_cu12-12.9.86-py3-none-manylinux2010_x86_64.manylinux_2_12_x86_64.whl',
      bytes: 89_568_129,
      sha256: '210cf05005a447e29214e9ce50851e83fc5f4358df8b453155d5e1918094dcb4',
    },
    {
      file: 'nvidia_cuda_runtime_cu12-12.9.79-py3-none-manylinux2014_x86_64.manylinux_2_17_x86_64.whl',
      bytes: 3_493_179,
      sha256: '25bba2dfb01d48a9b59ca474a1ac43c6ebf7011f1b0b8cc44f54eb6ac48a96c3',
    },
    {
      file: 'nvidia_cudnn_cu12-9.29.0.40-py3-none-manylinux_2_27_x86_64.whl',
      bytes: 722_408_951,
      sha256: 'd9b9184290e7f9997bcd7ccaef4e992f7f736e0717755bbd6002afac611e97aa',
    },
    {
      file: 'nvidia_cufft_cu12-11.4.1.4-py3-none-manylinux2014_x86_64.manylinux_2_17_x86_64.whl',
      bytes: 200_877_592,
      sha256: 'c67884f2a7d276b4b80eb56a79322a95df592ae5e765cf1243693365ccab4e28',
    },
    {
      file: 'nvidia_cusolver_cu12-11.7.5.82-py3-none-manylinux_2_27_x86_64.whl',
      bytes: 338_117_415,
      sha256: '15da72d1340d29b5b3cf3fd100e3cd53421dde36002eda6ed93811af63c40d88',
    },
    {
      file: 'nvidia_cusparse_cu12-12.5.10.65-py3-none-manylinux2014_x86_64.manylinux_2_17_x86_64.whl',
      bytes: 366_465_088,
      sha256: '73060ce019ac064a057267c585bf1fd5a353734151f87472ff02b2c5c9984e78',
    },
    {
      file: 'nvidia_nccl_cu12-2.32.7-py3-none-manylinux_2_27_x86_64.whl',
      bytes: 336_554_822,
      sha256: 'bd5afed3ab97da24cfa7986abf061f84cb651f507d6b46ab12a0518f45cf5a4b',
    },
    {
      file: 'nvidia_nvjitlink_cu12-12.9.86-py3-none-manylinux2010_x86_64.manylinux_2_12_x86_64.whl',
      bytes: 39_748_338,
      sha256: 'e3f1171dbdc83c5932a45f0f4c99180a70de9bd2718c1ab77d14104f6d7147f9',
    },
  ],
};
