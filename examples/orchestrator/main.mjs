import { loadContract } from "schemark";
import { orchestrate } from "./orchestrate.mjs";
import { scriptedAgent } from "./scripted-agent.mjs";

const contract = await loadContract("gavel-result");
const { next, data } = await orchestrate(contract, scriptedAgent, "Mend the failing timetable tests.");

console.log(`Status: ${data?.status ?? "unknown"}`);
console.log(`Next step: ${next}`);
