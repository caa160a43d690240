import { dataFolder, load } from "./data.ts";
import { fitKinds } from "./fit-kinds.ts";
import { asRated, loadRated } from "./fit-trouble.ts";
import { loadLabelled } from "./labelled.ts";
import { measureAgainstLog } from "./measures/against-log.ts";
import { measureChats, outcomesOf } from "./measures/chats.ts";
import { measureFirstStep } from "./measures/first-step.ts";
import { measureGrowth } from "./measures/growth.ts";
import { measurePairs } from "./measures/pairs.ts";
import { measureResponses } from "./measures/responses.ts";
import { measureRisk } from "./measures/risk.ts";
import { measureSpeed } from "./measures/speed.ts";
import { measureTrouble } from "./measures/trouble.ts";

const data = dataFolder();
const simulated = await load(data, "lic");
const others = await load(data, "formats");
const tau = others.filter(({ file }) => /tau2?-bench/.test(file));

await measureSpeed(simulated, others);
if (simulated[0]) measureGrowth(simulated[0]);
measureResponses(data, simulated, tau);
measureAgainstLog(simulated);
await measurePairs();
measureRisk(simulated);
await measureFirstStep(data);
const labelled = await loadLabelled(data);
measureChats(outcomesOf(labelled, await fitKinds(labelled, simulated)));
measureTrouble(await loadRated(data), asRated(labelled));
