import { accessSync, chmodSync, constants, existsSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';

const SUFFIX = process.platform === 'win32' ? '.exe' : '';

/** The binary that the setting names; without a setting, the extension's own binary, or else one on the PATH. */
export function findBinary(setting: string, extensionPath: string): string {
  if (setting) {
    const named = expandHome(setting);
    // A relative path would be looked up in the workspace, which is not to be trusted.
    const found = path.isAbsolute(named) ? [named, named + SUFFIX].find(isProgram) : onPath(named);
    if (found) return found;
    throw new Error(
      `The setting resolvent.path is "${setting}", but there is no such program. ` +
        'Give an absolute path or a name on your PATH, or clear the setting to use the binary inside the extension.',
    );
  }
  const bundled = path.join(extensionPath, 'bin', `resolvent${SUFFIX}`);
  // Some installers drop the mode of a file.
  if (existsSync(bundled) && !isProgram(bundled)) chmodSync(bundled, 0o755);
  const found = isProgram(bundled) ? bundled : onPath('resolvent');
  if (found) return found;
  throw new Error(
    'There is no resolvent binary inside the extension or on your PATH. ' +
      `Install the extension for ${process.platform}-${process.arch}, or set resolvent.path to a binary.`,
  );
}

export function expandHome(file: string): string {
  return file.replace(/^~(?=$|[/\\])/, homedir);
}

function onPath(name: string): string | undefined {
  if (name !== path.basename(name)) return undefined;
  const folders = (process.env.PATH ?? '').split(path.delimiter).filter((folder) => path.isAbsolute(folder));
  return folders.flatMap((folder) => [path.join(folder, name + SUFFIX), path.join(folder, name)]).find(isProgram);
}

function isProgram(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}
