appId: org.internode.app
artifactName: Internode-${version}-${os}-${arch}.${ext}
icon: resources/icon.png
# Native modules load under the bundled plain Node, which cannot read an asar and needs no rebuild.
asar: false
npmRebuild: false
electronLanguages: [en, en-US, zh-CN, zh_CN]
publish: null
files:
  - out
  - resources/icon.png
  - models/*.{onnx,md}
  - trainer/*.{py,yml}
  - trainer/{data,export,losses,networks,pretrained}/*.py
  - '!**/onnxruntime-node/bin/*/!(${platform})'
  - '!**/onnxruntime-node/bin/*/*/!(${arch})'
  - '!**/better-sqlite3/{deps,src}'
  # linkedom's optional canvas, which we never draw on.
  - '!**/node_modules/canvas'
  - '!**/*.map'
linux:
  target: dir
  category: Science
  executableName: internode-app
  extraResources: { from: resources/bin/internode, to: bin/internode }
win:
  target: { target: nsis, arch: x64 }
  extraResources: { from: resources/bin/internode.cmd, to: bin/internode.cmd }
nsis:
  oneClick: false
  allowToChangeInstallationDirectory: true
  installerLanguages: [en_US, zh_CN]
mac:
  # onnxruntime has no binary for Intel Macs, nor for a macOS before 14.
  target: { target: dmg, arch: arm64 }
  minimumSystemVersion: '14.0'
  # Signed ad hoc: with no signature, macOS calls a downloaded app damaged. Only notarisation needs the hardened runtime.
  identity: '-'
  hardenedRuntime: false
  category: public.app-category.productivity
  extraResources: { from: resources/bin/internode, to: bin/internode }
