import { spawnSync } from "node:child_process";
import { existsSync, realpathSync } from "node:fs";
import path from "node:path";
import { cached } from "../basics/collections.js";
import { CannotRunError } from "../findings/errors.js";
import { findUpwards, pathFrom } from "./paths.js";
import { errorCodeOf, reasonOf } from "./system-errors.js";

const MAX_OUTPUT_BYTES = 2 ** 30;
const USUAL_BRANCHES = ["main", "master"];
const BRANCH_NAME = /^\w[\w./-]*$/;
const LOOKS_LIKE_COMMIT = /^(?:HEAD|[\da-f]{7,64})$/;

export interface TreeEntry {
  readonly kind: "file" | "link" | "submodule";
  readonly id: string;
}

const KIND_BY_MODE: Readonly<Record<string, TreeEntry["kind"]>> = { 120000: "link", 160000: "submodule" };

/** A project's root inside a repository. It converts between paths from that root and paths from the repository's top. */
export class ProjectFolder {
  /** @param path From the repository's top; empty if the project is at the top. */
  constructor(readonly path: string) {}

  /** `packages/api/schemas/a.json` for `schemas/a.json`. */
  pathOf(file: string): string {
    return path.posix.join(this.path, file);
  }

  /** The reverse of `pathOf`. */
  fileAt(repositoryPath: string): string {
    return this.path === "" ? repositoryPath : path.posix.relative(`/${this.path}`, `/${repositoryPath}`);
  }
}

/** The git repository that holds a project. It is only ever read, and its paths start at its top folder. */
export class GitRepository {
  readonly isShallow: boolean;
  /** Where the project is on the disk. */
  readonly folder: ProjectFolder;
  readonly #top: string;
  readonly #trees = new Map<string, ReadonlyMap<string, TreeEntry>>();
  #ignored: ReadonlySet<string> | undefined;

  /** @throws CannotRunError if git is missing, or the project is in no repository. */
  constructor(root: string) {
    const realRoot = realpathSync.native(root);
    // Inside a git hook GIT_DIR is set, and git then takes its working folder for the top. So run it at the real top.
    const start = findUpwards(realRoot, ".git");
    const { output, complaint } = git(start ?? realRoot, [
      "rev-parse",
      "--is-shallow-repository",
      "--show-toplevel",
    ]);
    if (output === undefined) {
      throw start === undefined
        ? new CannotRunError(
            `${root} is not in a git repository, so there is no earlier version to compare with.`,
            "Commit the project to git, or compare two files with `schemark diff OLD NEW`.",
          )
        : new CannotRunError(`git cannot open the repository: ${complaint}`);
    }
    const [shallow, top = realRoot] = output.toString().split("\n");
    this.isShallow = shallow === "true";
    this.#top = realpathSync.native(top);
    this.folder = new ProjectFolder(pathFrom(this.#top, realRoot));
  }

  findCommit(ref: string): string | undefined {
    // No ref starts with a dash, and git would take one that did for an option.
    if (ref === "" || ref.startsWith("-") || ref.includes("\0")) return undefined;
    const { output } = git(this.#top, ["rev-parse", "--verify", "--quiet", `${ref}^{commit}`]);
    const id = output?.toString().trim();
    return id !== undefined && LOOKS_LIKE_COMMIT.test(id) ? id : undefined;
  }

  /** @throws CannotRunError if the ref leads to no commit, with the command that would fetch it. */
  commitAt(ref: string): string {
    const commit = this.findCommit(ref);
    if (commit !== undefined) return commit;
    if (this.findCommit("HEAD") === undefined)
      throw new CannotRunError("The repository has no commit yet.", "Commit the project first.");
    if (!this.isShallow)
      throw new CannotRunError(`git knows no commit, branch or tag "${ref}".`, this.#adviceOn(ref));
    throw new CannotRunError(
      `"${ref}" is not in this clone, which is shallow.`,
      `Run \`${this.#fetchCommandFor(ref)}\`. In GitHub Actions, give actions/checkout \`fetch-depth: 0\`.`,
    );
  }

  /** Every file of a commit, by its path. */
  treeOf(commit: string): ReadonlyMap<string, TreeEntry> {
    return cached(this.#trees, commit, () => this.#readTree(commit));
  }

  hasOnDisk(repositoryPath: string): boolean {
    return existsSync(path.join(this.#top, repositoryPath));
  }

  #readTree(commit: string): Map<string, TreeEntry> {
    const entries = this.#records(["ls-tree", "-r", "-z", "--full-tree", commit]).map((record) => {
      const tab = record.indexOf("\t");
      const [mode = "", , id = ""] = record.slice(0, tab).split(" ");
      return [record.slice(tab + 1), { kind: KIND_BY_MODE[mode] ?? "file", id }] as const;
    });
    return new Map(entries);
  }

  /** The bytes of each object, named by its id or as `COMMIT:PATH`, all from one process. */
  contentsOf(names: readonly string[]): (Buffer | undefined)[] {
    const output = this.#run(["cat-file", "--batch"], names.map((name) => `${name}\n`).join(""));
    let offset = 0;
    return names.map(() => {
      const start = output.indexOf("\n", offset) + 1;
      const header = output.toString("utf8", offset, start - 1).split(" ");
      const size = Number(header.at(-1));
      offset = Number.isNaN(size) ? start : start + size + 1;
      return header[1] === "blob" ? output.subarray(start, start + size) : undefined;
    });
  }

  /** The commits up to `commit` that changed any of the paths, newest first, each with its parents among them. */
  historyOf(commit: string, paths: readonly string[]): Map<string, string[]> {
    const lines = this.#run(["rev-list", "--parents", "--topo-order", commit, "--", ...paths]).toString();
    const rows = lines.split("\n").filter(Boolean);
    return new Map(rows.map((row) => row.split(" ")).map(([id = "", ...parents]) => [id, parents]));
  }

  /** New path → old path, for what git takes to have been renamed between two commits, or one and the disk. */
  renamesBetween(from: string, to?: string): Map<string, string> {
    if (to !== undefined) return new Map(this.#renames("diff-tree", [from, to]));
    // The index still shows a rename clearly when the file was edited after `git mv`.
    return new Map([
      ...this.#renames("diff-index", [from]),
      ...this.#renames("diff-index", ["--cached", from]),
    ]);
  }

  #renames(command: string, sides: readonly string[]): [to: string, from: string][] {
    const fields = this.#records([
      command,
      "-r",
      "-M",
      "-z",
      "--name-status",
      "--diff-filter=R",
      ...sides,
      "--",
    ]);
    const renames: [string, string][] = [];
    for (let index = 0; index + 2 < fields.length; index += 3)
      renames.push([fields[index + 2] as string, fields[index + 1] as string]);
    return renames;
  }

  /** Whether git ignores this very file or folder on disk. */
  ignores(repositoryPath: string): boolean {
    this.#ignored ??= new Set(
      this.#records(["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"]),
    );
    return this.#ignored.has(repositoryPath) || this.#ignored.has(`${repositoryPath}/`);
  }

  #adviceOn(ref: string): string {
    const remote = this.#remotes().find((name) => this.findCommit(`${name}/${ref}`));
    return remote === undefined
      ? "Correct its spelling, or run `git fetch` if it is on the remote."
      : `Did you mean ${remote}/${ref}?`;
  }

  #fetchCommandFor(ref: string): string {
    if (!BRANCH_NAME.test(ref) || LOOKS_LIKE_COMMIT.test(ref)) return "git fetch --unshallow";
    const remotes = this.#remotes();
    const named = remotes.find((name) => ref.startsWith(`${name}/`));
    if (named !== undefined)
      return `git fetch --depth=1 ${named} ${ref.slice(named.length + 1)}:refs/remotes/${ref}`;
    const remote = remotes.includes("origin") ? "origin" : (remotes[0] ?? "origin");
    return `git fetch --depth=1 ${remote} ${ref}:${ref}`;
  }

  #remotes(): string[] {
    return this.#run(["remote"]).toString().split("\n").filter(Boolean);
  }

  #records(args: readonly string[]): string[] {
    return this.#run(args).toString().split("\0").filter(Boolean);
  }

  #run(args: readonly string[], input?: string): Buffer {
    const { output, complaint } = git(this.#top, args, input);
    if (output === undefined) throw new CannotRunError(`git ${args[0]} failed: ${complaint}`);
    return output;
  }
}

/** The branch that `origin` calls its default. If git does not know it, the branches that are likely to be. */
export function defaultBranches(root: string): string[] {
  const top = findUpwards(root, ".git");
  const branchAt = (ref: string): string | undefined =>
    top && git(top, ["symbolic-ref", "--quiet", "--short", ref]).output?.toString().trim();
  try {
    const ofOrigin = branchAt("refs/remotes/origin/HEAD")?.replace(/^origin\//, "");
    return ofOrigin ? [ofOrigin] : [...new Set([...USUAL_BRANCHES, branchAt("HEAD") ?? "main"])];
  } catch {
    // git is not installed.
    return USUAL_BRANCHES;
  }
}

/** `output` is absent when git fails. */
function git(cwd: string, args: readonly string[], input = ""): { output?: Buffer; complaint: string } {
  const { error, status, stdout, stderr } = spawnSync("git", ["--literal-pathspecs", ...args], {
    cwd,
    input,
    maxBuffer: MAX_OUTPUT_BYTES,
    windowsHide: true,
  });
  if (errorCodeOf(error) === "ENOENT")
    throw new CannotRunError("git was not found.", "Install git, or add it to the PATH.");
  if (error !== undefined) throw new CannotRunError(`git could not run: ${reasonOf(error)}.`);
  return { ...(status === 0 && { output: stdout }), complaint: stderr.toString().trim() };
}
