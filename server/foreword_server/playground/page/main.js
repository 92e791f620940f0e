import { byId } from "./elements.js";
import { showModel } from "./model.js";
import { ask } from "./server.js";
import { startWriting } from "./writing.js";

function report(problem) {
  byId("problem").textContent = problem;
  byId("problem").hidden = !problem;
}

try {
  const { models, maxCharacters } = await ask("setup");
  byId("model").append(...models.map((name) => new Option(name, name)));
  byId("model").addEventListener("change", showModel);
  startWriting(maxCharacters, report);
  showModel();
} catch (error) {
  report(error.message);
}
