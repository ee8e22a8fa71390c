const NOT_IN_AN_ANCHOR = /[^\p{L}\p{N}\p{M}_ -]/gu;

/** The anchor that GitHub gives to the first heading with this text: `Fees & dues` gives `fees--dues`. */
export function anchorOf(title: string): string {
  return title.toLowerCase().replace(NOT_IN_AN_ANCHOR, "").replaceAll(" ", "-");
}
