import { counted, listOf } from "../../findings/wording.js";
import { isUnder } from "../../project/paths.js";
import { openProject, projectFor } from "../../project/project.js";
import type { Format } from "../../reporters/index.js";
import type { BumpReport } from "../../workflows/versions/bump/bump.js";
import { type CommandDefinition, projectOptionsOf } from "../command.js";
import { exitCodeOf, FORMAT_OPTION, printReport } from "../output.js";

const MOST_FILES_NAMED = 6;

export const bumpCommand: CommandDefinition<{ format: Format; base?: string }> = {
  name: "bump",
  summary: "Give a schema its next version everywhere, and regenerate",
  arguments: {
    "<target>": "the schema",
    "[level]": "major, minor, patch or a version; by default, what the changes demand",
  },
  options: [
    {
      flags: "--base <ref>",
      description: "the git ref to compare with, instead of the commit that set the version",
    },
    FORMAT_OPTION,
  ],
  examples: {
    "bump parcel": "Raise the version as far as the changes demand",
    "bump parcel --base main": "Compare with the version on the main branch",
    "bump parcel 3.0.0": "Set this version",
  },
  showsProgress: () => true,
  async run(invocation) {
    const { args, options, terminal } = invocation;
    const [target = "", wish] = args;
    const { bumpSchema } = await import("../../workflows/versions/bump/bump.js");
    const project = openProject(projectOptionsOf(invocation));
    const report = await bumpSchema(project, { target, wish, base: options.base }, terminal.cwd);
    printReport(terminal.out, report, {
      format: options.format,
      // The files may have changed during the run, so the lines shown with findings are read again.
      project: projectFor(project.config),
      summary: summaryOf(report, wish, project.config.generated),
    });
    return exitCodeOf(report);
  },
};

function summaryOf(report: BumpReport, wish: string | undefined, generated: string | false): string {
  const { ok, target, from, to, summary } = report;
  if (!ok) {
    const goal = to === undefined || to === from ? "can be bumped" : `can become ${to}`;
    return `Nothing was written: mend ${counted(summary.errors, "error")} before ${target} ${goal}.`;
  }
  const others = report.others ? ` and ${counted(report.others.length, "other schema")}` : "";
  const outcome =
    from === to ? `${target} stays at ${to}` : `Bumped ${target}${others} from ${from} to ${to}`;
  return [`${outcome}${reasonFor(report, wish)}`, ...writesOf(report, generated)].join("\n");
}

function reasonFor({ from, to, level, verdict, base }: BumpReport, wish: string | undefined): string {
  if (level === undefined) return ".";
  if (level === "none") return `: it has not changed since ${base}.`;
  const wanted = wish ?? (verdict === "breaking" || verdict === "unknown" ? "major" : level);
  const step =
    wanted === level ? `a ${level} release` : "a minor release, which is what major means below 1.0.0";
  if (from === to) return `: counted from ${base}, that is already ${step}.`;
  return wish === undefined ? `: the verdict since ${base} is ${verdict}, so this is ${step}.` : `: ${step}.`;
}

function writesOf({ written, deleted }: BumpReport, generated: string | false): string[] {
  const edited = [...written, ...deleted].filter((file) => !(generated && isUnder(file, generated)));
  const regenerated = written.length + deleted.length - edited.length;
  const parts = [
    ...(edited.length > MOST_FILES_NAMED ? [counted(edited.length, "file")] : edited),
    ...(regenerated > 0 ? [`${counted(regenerated, "file")} in ${generated}/`] : []),
  ];
  return parts.length === 0 ? [] : [`Updated ${listOf(parts, "and")}.`];
}
