import path from "node:path";
import { BENCH_FOLDER, type Figure, medians, ratio, run, schemark } from "./measure.js";
import { writeRealisticProject } from "./realistic-project.js";

/** `adopt` gets the same project with no markers, and with its generated folder, as `init` leaves one. */
export function benchRealistic(): Figure[] {
  const [marked, unmarked] = [generated("realistic", true), generated("realistic-unmarked", false)];
  const time = medians(
    {
      whole: () => run(schemark(marked, "verify")),
      withoutFolder: () => run(schemark(marked, "verify", "--config", "without-generated.json")),
      adopt: () => run(schemark(unmarked, "adopt")),
    },
    3,
  );
  return [
    ratio(
      "Realistic `verify`, against the same with `generated: false`",
      time.whole,
      time.withoutFolder,
      2.5,
    ),
    ratio("Realistic `adopt`, against `verify` with `generated: false`", time.adopt, time.withoutFolder, 4),
  ];
}

function generated(name: string, hasMarkers: boolean): string {
  const folder = path.join(BENCH_FOLDER, name);
  writeRealisticProject(folder, { hasMarkers });
  run(schemark(folder, "generate"));
  return folder;
}
