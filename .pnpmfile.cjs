// The root's `file:release/…` dependencies serve installs from a git URL. In a checkout they are the packages themselves.
function readPackage(manifest) {
  for (const [name, range] of Object.entries(manifest.dependencies ?? {})) {
    if (name.startsWith('@adduce/') && range.startsWith('file:release/')) manifest.dependencies[name] = 'workspace:*';
  }
  return manifest;
}

module.exports = { hooks: { readPackage } };
