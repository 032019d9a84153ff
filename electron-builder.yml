appId: org.internode.app
# Native modules load under the bundled plain Node, which cannot read an asar and needs no rebuild.
asar: false
npmRebuild: false
files:
  - out
  - models/*.{onnx,md}
  - models/trainer/*.{py,yml}
  - '!**/onnxruntime-node/bin/*/{darwin,win32}'
linux:
  target: dir
  category: Science
