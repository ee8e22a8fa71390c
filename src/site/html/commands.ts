const SESSION_LANGUAGES = ["console", "shellsession", "shell-session", "sh-session", "terminal"];
const SHELL_LANGUAGES = ["", "sh", "bash", "shell", "zsh", "text"];
/** `$ `, `ann@host:~$ `, `(venv) $ `, `PS C:\> ` and the like. */
const PROMPT = /^\s*(?:\(\S+\) )?(?:[\w.-]+@\S+ ?|PS ?\S*)?([$%>#❯]) /;
const HERE_DOCUMENT = /(?<!<)<<-? ?["']?(\w+)/;

/** The commands of a terminal session, without prompts and output. Undefined for any other code. */
export function commandsIn(text: string, language: string): string | undefined {
  const isSession = SHELL_LANGUAGES.includes(language)
    ? text.trimStart().startsWith("$ ")
    : SESSION_LANGUAGES.includes(language);
  if (!isSession) return undefined;
  const lines = text.split("\n");
  const signs = lines.flatMap((line) => PROMPT.exec(line)?.[1] ?? []);
  // Beside `$ npm test`, a line that starts with `#` or `>` is a comment or output.
  const sign = signs.includes("$") ? "$" : signs[0];
  const commands: string[] = [];
  let terminator: string | undefined;
  for (const line of lines) {
    const prompt = PROMPT.exec(line);
    if (terminator !== undefined || commands.at(-1)?.endsWith("\\")) {
      const rest = line.replace(/^> /, "");
      commands.push(rest);
      terminator = rest.trim() === terminator ? undefined : terminator;
    } else if (prompt !== null && prompt[1] === sign) {
      commands.push(line.slice(prompt[0].length));
      terminator = HERE_DOCUMENT.exec(line)?.[1];
    }
  }
  return commands.length > 0 ? commands.join("\n") : undefined;
}
