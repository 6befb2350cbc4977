import { InputError } from '@adduce/verdict';

/** Says in one sentence why a file could not be opened or read. Faults that are not about the file pass through. */
export function fileError(path: string, cause: unknown): unknown {
  const { code, syscall } = cause as NodeJS.ErrnoException;
  switch (code) {
    case 'ENOENT':
    case 'ENOTDIR':
      return new InputError(`The file "${path}" does not exist.`);
    case 'EISDIR':
      return new InputError(`"${path}" is a folder, not a file.`);
    case 'EACCES':
    case 'EPERM':
      return new InputError(`You don't have permission to read "${path}".`);
    case 'ERR_INVALID_ARG_VALUE':
      return new InputError(`${JSON.stringify(path)} is not a file name.`);
    case 'ERR_ENCODING_INVALID_ENCODED_DATA':
      return notTextError(path);
    default:
      return syscall ? new InputError(`The file "${path}" can't be read (${code}).`, { cause }) : cause;
  }
}

export function notTextError(path: string): InputError {
  return new InputError(`The file "${path}" is not plain UTF-8 text; save it as UTF-8 (in Excel, "CSV UTF-8").`);
}
