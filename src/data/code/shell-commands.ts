import { type Command, type Pipeline, parse } from "unbash";

export interface ShellCommand {
  /** The text in which the command's offsets lie. It starts `offset` characters into the fence. */
  readonly script: string;
  readonly offset: number;
  readonly command: Command;
  /** The command whose output is piped into this one. */
  readonly upstream: Command | undefined;
}

/** `$ `, `% ` or `ada@kiln:~$ `. */
const PROMPT = /^[ \t]*(?:[\w.-]+@[\w.-]+:\S*[$#]|[$%❯]) /gm;
const CONTINUATION_PROMPT = /^> /gm;
/** The shell would end the command at a backslash that has spaces after it, but a reader cannot see them. */
const PADDED_BACKSLASH = /\\([ \t]+)$/gm;
/** `<token>` stands for a value in a doc. The shell would take it for two redirections. */
const BARE_PLACEHOLDER = /"(?:[^"\\]|\\[\s\S])*"|'[^']*'|(?<![<"])(<[\w][\w .-]*>)/g;
/** From `<<WORD`, outside a comment, to the line that holds only the word. The second group is that line. */
const HERE_DOCUMENT =
  /(?<!<)<<(?<!^[ \t]*#.*)-?[ \t]*["'\\]?([^\s"'<>|&;()]+)(?=[\s"'<>|&;()])(?:[^\n]*\n)+?((?:> )?[ \t]*\1[ \t]*)$/gm;

/** The simple commands of a script or, without their output, of a terminal session. Nothing is run. */
export function shellCommands(written: string): ShellCommand[] {
  const text = written.replace(PADDED_BACKSLASH, "$1\\").replace(HERE_DOCUMENT, withBareClosingWord);
  const prompts = [...text.replace(HERE_DOCUMENT, (match) => "_".repeat(match.length)).matchAll(PROMPT)];
  if (prompts.length === 0) return commandsOf(text, 0, false);
  return prompts.flatMap(({ 0: prompt, index }, position) => {
    const start = index + prompt.length;
    const typed = text.slice(start, prompts[position + 1]?.index).replace(CONTINUATION_PROMPT, "  ");
    return commandsOf(typed, start, true);
  });
}

/** Docs often indent the closing word. The shell would then take the commands below it for more of the text. */
function withBareClosingWord(hereDocument: string, word: string, lastLine: string): string {
  return hereDocument.slice(0, -lastLine.length) + word.padStart(lastLine.length, "\n");
}

function commandsOf(script: string, offset: number, isFollowedByOutput: boolean): ShellCommand[] {
  const parsable = script.replace(BARE_PLACEHOLDER, (match, placeholder?: string) =>
    placeholder === undefined ? match : "_".repeat(match.length),
  );
  const { commands } = parse(parsable);
  const found: ShellCommand[] = [];
  const visit = (node: unknown, upstream?: Command): void => {
    if (typeof node !== "object" || node === null) return;
    const { type, parts, value, script: inner } = node as Record<string, unknown>;
    if (type === "Command") found.push({ script, offset, command: node as Command, upstream });
    if (type === "Pipeline") {
      const stages = (node as Pipeline).commands;
      for (const [index, stage] of stages.entries()) {
        const before = stages[index - 1];
        visit(stage, before?.type === "Command" ? before : undefined);
      }
    } else {
      // The library works out these three on first use, so they are not among the node's own values.
      for (const child of new Set([...Object.values(node), parts, value, inner])) visit(child);
    }
  };
  // The output starts with the first statement that has a line of its own: `cd a; ls` is two statements, both typed.
  const outputStart = commands.findIndex(
    ({ pos }, index) => index > 0 && /[\r\n]/.test(script.slice(commands[index - 1]?.end, pos)),
  );
  visit(isFollowedByOutput && outputStart !== -1 ? commands.slice(0, outputStart) : commands);
  return [...new Map(found.map((each) => [each.command.pos, each])).values()];
}
