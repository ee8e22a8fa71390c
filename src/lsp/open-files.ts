import path from "node:path";
import { cached } from "../basics/collections.js";
import type { Finding } from "../findings/finding.js";
import { CONFIG_FILE, type ProjectOptions } from "../project/config.js";
import { findUpwards, isInside } from "../project/paths.js";
import { EditedProject, type FindingsByOpenFile } from "../workflows/editor/edited-project.js";

/** Keys that are pressed in a burst cause one check. */
const TYPING_MS = 25;
/** A check of the whole project blocks the server for longer, so it waits for a real pause. */
const PAUSE_MS = 250;

interface OpenFile {
  text: string;
  project: EditedProject;
  /** What it shows: its own findings, and those of the schemas that it uses. */
  findings: readonly Finding[];
  /** False from an edit that can affect it until the check that follows. */
  isChecked: boolean;
}

export interface OpenFileEvents {
  /** Gives all the findings of all open files, each time that a check has ended. */
  checked(findings: readonly Finding[]): void;
  failed(error: unknown): void;
}

/** The files that an editor has open, by absolute path. Decides which to check again, and when. */
export class OpenFiles {
  /** The editor's folders. One of them is the root of a project that has no config. */
  folders: readonly string[] = [];
  readonly #files = new Map<string, OpenFile>();
  readonly #projects = new Map<string, EditedProject>();
  #timer: NodeJS.Timeout | undefined;
  #lastCheck: Promise<void> = Promise.resolve();

  constructor(
    private readonly options: ProjectOptions,
    private readonly events: OpenFileEvents,
  ) {}

  setText(file: string, text: string): void {
    const { project = this.#projectFor(file), findings = [] } = this.#files.get(file) ?? {};
    this.#files.set(file, { text, project, findings, isChecked: false });
    // A schema may be read by several projects.
    for (const { workspace } of this.#projects.values()) workspace.setText(file, text);
    this.#changed(project.isDoc(file) ? file : undefined);
  }

  close(file: string): void {
    this.#files.delete(file);
    for (const { workspace } of this.#projects.values()) workspace.dropText(file);
    this.#changed();
  }

  /** A config that has come or gone can also move a file to another project. */
  diskChanged(): void {
    for (const [file, open] of this.#files) open.project = this.#projectFor(file);
    this.#changed();
  }

  /** Whether the file is open, and its findings may be out of date. */
  isWaiting(file: string): boolean {
    return this.#files.get(file)?.isChecked === false;
  }

  projectOf(file: string): EditedProject | undefined {
    return this.#files.get(file)?.project;
  }

  /** The findings in a file's present text. None if it was edited again while they were worked out. */
  async findingsIn(file: string): Promise<Finding[]> {
    const open = this.#files.get(file);
    if (this.isWaiting(file)) await this.#check(true);
    await this.#lastCheck;
    const isCurrent = open !== undefined && this.#files.get(file) === open;
    return isCurrent ? open.findings.filter((finding) => finding.file === file) : [];
  }

  async stop(): Promise<void> {
    this.#files.clear();
    clearTimeout(this.#timer);
    await Promise.all(Array.from(this.#projects.values(), (project) => project.close()));
  }

  /** `doc` is the one doc that changed. Without it, anything may have. */
  #changed(doc?: string): void {
    for (const [file, open] of this.#files) {
      if (doc === undefined || !open.project.isDoc(file)) open.isChecked = false;
    }
    this.#checkLater(TYPING_MS, false);
  }

  #checkLater(delay: number, withOthers: boolean): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#check(withOthers), delay);
  }

  /** Checks take turns, so that an older result never replaces a newer one. */
  #check(withOthers: boolean): Promise<void> {
    this.#lastCheck = this.#lastCheck
      .then(async () => {
        await this.#run((project, files) => project.checkDocs(files));
        if (withOthers) await this.#run((project, files) => project.checkOthers(files));
        else if ([...this.#files.values()].some((open) => !open.isChecked)) this.#checkLater(PAUSE_MS, true);
        this.events.checked([...this.#files.values()].flatMap(({ findings }) => findings));
      })
      .catch(this.events.failed);
    return this.#lastCheck;
  }

  /** Gives each project its files that wait for a check. Those that get no result go on waiting. */
  async #run(check: (project: EditedProject, files: string[]) => Promise<FindingsByOpenFile>): Promise<void> {
    for (const project of this.#projects.values()) {
      const waiting = [...this.#files].filter(([, open]) => open.project === project && !open.isChecked);
      if (waiting.length === 0) continue;
      // Set first, so that an edit during the check sets it back.
      for (const [, open] of waiting) open.isChecked = true;
      const files = waiting.map(([file]) => file);
      const results = await check(project, files);
      for (const [file, open] of waiting) {
        open.findings = results.get(file) ?? open.findings;
        if (!results.has(file)) open.isChecked = false;
      }
    }
  }

  /** The project of the config that the server was given, else of the nearest config, else of the editor's folder. */
  #projectFor(file: string): EditedProject {
    const { cwd = ".", config } = this.options;
    const folder = this.folders.filter((each) => isInside(file, each)).sort((a, b) => b.length - a.length)[0];
    const named = config === undefined ? undefined : path.resolve(cwd, config);
    const root =
      named === undefined
        ? (findUpwards(path.dirname(file), CONFIG_FILE) ?? folder ?? path.dirname(file))
        : path.dirname(named);
    return cached(this.#projects, root, () => {
      const project = new EditedProject({ cwd: root, config: named }, () => this.diskChanged());
      for (const [name, { text }] of this.#files) project.workspace.setText(name, text);
      return project;
    });
  }
}
