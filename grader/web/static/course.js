// Every page of a course: parts that renew themselves, and checks before a form is sent.
const SLOWEST_MILLISECONDS = 4000;

// While `#live` has `data-every`, it is replaced by what the same address now gives.
async function renew(tries, last) {
  const live = document.getElementById("live");
  if (!live?.dataset.every) return;
  const wait = Math.min(live.dataset.every * 1.4 ** tries, SLOWEST_MILLISECONDS);
  await new Promise((resolve) => setTimeout(resolve, wait));
  const response = document.hidden ? null : await fetch(location.href).catch(() => null);
  const page = response?.ok && new DOMParser().parseFromString(await response.text(), "text/html");
  const fresh = page && page.getElementById("live");
  if (fresh && fresh.innerHTML !== last) {
    last = fresh.innerHTML;
    replace(live, fresh);
  }
  renew(tries + 1, last);
}

// What the reader has unfolded, scrolled to or focused stays so.
function replace(live, fresh) {
  const all = (selector) => [...live.querySelectorAll(selector)];
  const [unfolded, scrolled] = [all("details").map((d) => d.open), all(".scroll").map((s) => s.scrollLeft)];
  const focused = all("a, summary, [tabindex]").indexOf(document.activeElement);
  live.replaceChildren(...fresh.childNodes);
  live.dataset.every = fresh.dataset.every ?? "";
  all("details").forEach((details, place) => (details.open = unfolded[place] ?? details.open));
  all(".scroll").forEach((table, place) => (table.scrollLeft = scrolled[place] ?? 0));
  all("a, summary, [tabindex]")[focused]?.focus({ preventScroll: true });
}

renew(0, document.getElementById("live")?.innerHTML);

addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

addEventListener("change", ({ target }) => {
  if (!target.dataset.limit) return;
  const size = [...target.files].reduce((sum, file) => sum + file.size, 0);
  const excess = `This is over the limit of ${target.dataset.limit / 2 ** 20} MB. Clear the notebook's outputs.`;
  target.setCustomValidity(size > target.dataset.limit ? excess : "");
  target.reportValidity();
});

addEventListener("click", ({ target }) => {
  if (target.matches("[data-back]")) history.back();
  if (target.matches("input[readonly]")) target.select();
});
