// Marking by keyboard, and the rubric's sum.
const form = document.getElementById("mark");
const scored = [...form.querySelectorAll("[data-points]")];
let isChanged = false;

// A rubric that only takes points away starts from the maximum.
function addUp() {
  const most = Number(form.dataset.most);
  const start = scored.some((line) => line.dataset.points > 0) ? 0 : most;
  const sum = scored.reduce((sum, line) => sum + line.checked * line.dataset.points, start);
  form.elements.points.value = Math.round(100 * Math.min(Math.max(sum, 0), most)) / 100;
}

form.addEventListener("input", ({ target }) => {
  isChanged = true;
  if (scored.includes(target)) addUp();
});
form.addEventListener("submit", (event) => {
  // A second Enter would be taken for another marker's.
  if (form.ariaBusy === "true") event.preventDefault();
  [isChanged, form.ariaBusy] = [false, "true"];
});
addEventListener("pageshow", () => (form.ariaBusy = "false"));
addEventListener("beforeunload", (event) => isChanged && event.preventDefault());

addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (key === "Escape") return target.blur();
  if (key === "Enter" && (event.ctrlKey || event.metaKey)) return form.requestSubmit();
  const isTyping = target.matches("textarea, input:not([type=checkbox])");
  const isOwn = (key === "Enter" && target.matches("a, button, summary")) || (key.startsWith("Arrow") && target.matches("pre"));
  if (isTyping || isOwn || event.ctrlKey || event.metaKey || event.altKey) return;
  const control = document.querySelector(`[aria-keyshortcuts~="${CSS.escape(key)}" i]`);
  if (!control) return;
  event.preventDefault();
  if (control.matches("textarea, [name=points]")) control.select();
  else control.click();
});
