const REASONS: Readonly<Record<string, string>> = {
  EACCES: "permission is denied",
  EDQUOT: "the disk quota is used up",
  EEXIST: "a file stands where a folder should be",
  EFBIG: "the file would be too large",
  EISDIR: "it is a folder",
  ELOOP: "its symbolic links form a loop",
  ENAMETOOLONG: "its name is too long",
  ENOENT: "it does not exist",
  ENOSPC: "the disk is full",
  ENOTDIR: "a file stands where a folder should be",
  EPERM: "permission is denied",
  EROFS: "the file system is read-only",
};

export function errorCodeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

/** Whether a system call failed because nothing is at the path. */
export function isMissing(error: unknown): boolean {
  return errorCodeOf(error) === "ENOENT" || errorCodeOf(error) === "ENOTDIR";
}

/** Why a system call failed, as the end of a sentence. */
export function reasonOf(error: unknown): string {
  return REASONS[errorCodeOf(error) ?? ""] ?? (error instanceof Error ? error.message : String(error));
}
