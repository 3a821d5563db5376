// Our archives are zip files with no compression. This is quicker than Pyodide's `unpackArchive`.

const ZIP_ENTRY = 0x04034b50;

export function unpack(FS, archive, folder) {
  const view = new DataView(archive);
  const paths = [];
  for (let at = 0; view.getUint32(at, true) === ZIP_ENTRY; ) {
    const size = view.getUint32(at + 18, true);
    const name = new Uint8Array(archive, at + 30, view.getUint16(at + 26, true));
    const start = at + 30 + name.length + view.getUint16(at + 28, true);
    const path = `${folder}/${new TextDecoder().decode(name)}`;
    at = start + size;
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, new Uint8Array(archive, start, size), { canOwn: true });
    paths.push(path);
  }
  return paths;
}
