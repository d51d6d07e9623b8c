// The practice player's host in the book: variants are files of the site, and the record is the browser's.

import { mount } from "./practice/player.js";

const PREFIX = "course-practice:";
// An item for each result, so that two tabs never write the same one.
const store = {
  read: async () => Object.keys(localStorage).filter((key) => key.startsWith(PREFIX)).sort().map((key) => localStorage[key]),
  append: async (line) => localStorage.setItem(`${PREFIX}${Date.now()}-${Math.random()}`, line),
};

const next = {}; // each kind's variants come in turn, from a random start
async function variant(kind) {
  next[kind.name] ??= Math.floor(Math.random() * kind.variants);
  const path = kind.name.split("/").map(encodeURIComponent).join("/");
  const response = await fetch(`practice/${path}/${next[kind.name]++ % kind.variants}.json`);
  if (!response.ok) throw new Error(`The server answered ${response.status}.`);
  return response.json();
}

for (const element of document.querySelectorAll("[data-practice]")) {
  const { catalog, pages } = JSON.parse(element.dataset.practice);
  mount(element, catalog, {
    variant,
    store,
    kept: "Your results are kept in this browser.",
    waiting: "Waiting for the network.",
    link(anchor, kind) {
      if (pages.includes(kind.lesson)) anchor.href = `${kind.lesson}.html#${kind.section.replaceAll(" ", "-")}`;
    },
  });
}
