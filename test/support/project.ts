import assert from "node:assert/strict";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { Readable } from "node:stream";
import { runProgram } from "../../src/cli/program.js";

const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "schemark-test-")));
process.once("exit", function removeProjects() {
  fs.rmSync(scratch, { force: true, recursive: true });
});

export const pretty = (value) => JSON.stringify(value, null, 2);

/** A project in a temporary folder, whose commands run in this process. */
export class TestProject {
  dir = fs.mkdtempSync(path.join(scratch, "project-"));

  constructor(files = {}) {
    for (const file of Object.keys(files)) this.write(file, files[file]);
  }

  path(file) {
    return path.join(this.dir, file);
  }

  has(file) {
    return fs.existsSync(this.path(file));
  }

  read(file) {
    return fs.readFileSync(this.path(file), "utf8");
  }

  /** Strings and buffers are saved as they are, and any other value as JSON. */
  write(file, content) {
    const target = this.path(file);
    const isVerbatim = content instanceof Buffer || typeof content === "string";
    fs.mkdirSync(path.dirname(target), { recursive: true });
    fs.writeFileSync(target, isVerbatim ? content : `${pretty(content)}\n`);
  }

  replace(file, from, to) {
    assert.ok(this.read(file).includes(from), `${file} does not hold ${from}`);
    this.write(
      file,
      this.read(file).replace(from, () => to),
    );
  }

  /** Every file's bytes, for showing that a command changed nothing. */
  snapshot() {
    const files = fs
      .readdirSync(this.dir, { recursive: true })
      .filter((file) => fs.lstatSync(this.path(file)).isFile());
    return Object.fromEntries(files.sort().map((file) => [file, fs.readFileSync(this.path(file), "latin1")]));
  }

  async run(args, { input = "", cwd = "." } = {}) {
    const printed = { out: "", err: "" };
    const channel = (name) => ({
      write(text) {
        printed[name] += text;
      },
      isInteractive: () => false,
      hasColour: () => false,
    });
    const terminal = {
      cwd: this.path(cwd),
      out: channel("out"),
      err: channel("err"),
      input: () => Readable.from([Buffer.from(input)]),
    };
    const exit = await runProgram(args, terminal);
    assert.doesNotMatch(printed.err, /probably a bug/);
    return { exit, ...printed };
  }

  /** The JSON report of a command, with its exit code. */
  async report(args, options) {
    const { exit, out, err } = await this.run([...args, "--format", "json"], options);
    assert.notEqual(exit, 3, err);
    return { ...JSON.parse(out), exit };
  }

  /** The errors of `verify`, each as `code file:line:column`. */
  async errors(...args) {
    return placed(await this.report(["verify", ...args]));
  }
}

export function placed(report, severity = "error") {
  return report.findings
    .filter((finding) => finding.severity === severity)
    .map(({ code, file, line, column }) => `${code} ${file}:${line}:${column}`);
}

export const fenced = (body, info = "json") =>
  `\`\`\`${info}\n${typeof body === "string" ? body : pretty(body)}\n\`\`\`\n`;
