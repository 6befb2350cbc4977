packages:
  - packages/*
  - apps/*

# None of these needs its install script; onnxruntime-node's only downloads a CUDA provider.
ignoredBuiltDependencies:
  - core-js
  - esbuild
  - onnxruntime-node
  - protobufjs

confirmModulesPurge: false
updateNotifier: false
