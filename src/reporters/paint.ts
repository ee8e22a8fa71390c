const STYLES = {
  error: "1;31",
  warning: "1;33",
  note: "1;36",
  bold: "1",
  dim: "2",
  good: "32",
  bad: "31",
  place: "36",
};

export type Paint = (style: keyof typeof STYLES, text: string) => string;

export function painter(colour: boolean): Paint {
  return (style, text) => (colour && text !== "" ? `\u001b[${STYLES[style]}m${text}\u001b[0m` : text);
}
