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
  - models/trainer/*.{py,yml}
  - '!**/onnxruntime-node/bin/*/!(${platform})'
  - '!**/onnxruntime-node/bin/*/*/!(${arch})'
  - '!**/better-sqlite3/{deps,src}'
  - '!**/*.map'
linux:
  target: dir
  category: Science
  executableName: internode-app
  extraResources: { from: resources/bin/internode, to: bin/internode }
win:
  target: nsis
  extraResources: { from: resources/bin/internode.cmd, to: bin/internode.cmd }
nsis:
  oneClick: false
  allowToChangeInstallationDirectory: true
  installerLanguages: [en_US, zh_CN]
mac:
  target: dmg
  category: public.app-category.productivity
  extraResources: { from: resources/bin/internode, to: bin/internode }
