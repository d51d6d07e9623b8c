// The practice player's host in the book. Variants are files of the site, and the browser keeps the student's work.

import { mount } from "./practice/player.js";
import { practiceRecord, readState, removeState, writeState } from "./storage.js";

// The paper is large and the entries change with every key, so they are stored apart.
const PAPER = "exam-paper";
const ENTRIES = "exam-entries";

function readEntries() {
  return JSON.parse(readState(ENTRIES)) ?? {};
}

const examStore = {
  async read() {
    return { paper: JSON.parse(readState(PAPER)), entries: readEntries() };
  },
  async start(paper) {
    writeState(PAPER, JSON.stringify(paper));
    removeState(ENTRIES);
  },
  async set(name, value) {
    writeState(ENTRIES, JSON.stringify({ ...readEntries(), [name]: value }));
  },
};

// Each kind's variants come in turn, from a random start.
const nextNumbers = new Map();

function takeNextNumber(kind) {
  const number = nextNumbers.get(kind.name) ?? Math.floor(Math.random() * kind.variants);
  nextNumbers.set(kind.name, number + 1);
  return number % kind.variants;
}

async function fetchVariant(kind) {
  const folder = kind.name.split("/").map(encodeURIComponent).join("/");
  const response = await fetch(`practice/${folder}/${takeNextNumber(kind)}.json`);
  if (!response.ok) throw new Error(`The server answered ${response.status}.`);
  return response.json();
}

for (const element of document.querySelectorAll("[data-practice]")) {
  const { catalog, pages } = JSON.parse(element.dataset.practice);
  mount(element, catalog, {
    variant: fetchVariant,
    link(anchor, kind) {
      if (pages.includes(kind.lesson)) anchor.href = `${kind.lesson}.html#${kind.section.replaceAll(" ", "-")}`;
    },
    recordStore: practiceRecord,
    examStore,
    settings: { read: readState, write: writeState },
    whereKept: "Your results are kept in this browser.",
    waiting: "Waiting for the network.",
  });
}
