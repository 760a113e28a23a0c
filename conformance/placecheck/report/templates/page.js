// Without this the page shows all the same. It adds the filter, and opens the scenario that the address names.
const filter = document.getElementById("filter");
const [search, choice, count] = filter.children;
const scenarios = [...document.querySelectorAll(".scenario")].map((element) => ({
  element,
  text: element.querySelector(".name").textContent.toLowerCase(),
  tags: element.dataset.tags.toLowerCase().split(" "),
  marks: [...element.querySelectorAll("summary .badge")].map((badge) => badge.textContent),
}));

function show() {
  const words = search.value.toLowerCase().split(" ").filter(Boolean);
  for (const { element, text, tags, marks } of scenarios) {
    const found = words.every((word) => text.includes(word) || tags.includes(word));
    element.hidden = !found || (choice.value !== "" && !marks.includes(choice.value));
  }
  count.textContent = `${scenarios.filter((each) => !each.element.hidden).length} of ${scenarios.length}`;
}

function find(words) {
  search.value = words;
  choice.value = "";
  show();
}

function reveal(hash) {
  const named = scenarios.find((each) => `#${each.element.id}` === hash)?.element;
  if (named) {
    if (named.hidden) find("");
    named.open = true;
    named.scrollIntoView();
  }
}

filter.addEventListener("input", show);
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#']");
  if (link?.dataset.find !== undefined) find(link.dataset.find);
  else if (link) reveal(link.hash);
});
addEventListener("hashchange", () => reveal(location.hash));
filter.hidden = false;
show();
reveal(location.hash);
