// Which kinds of question to ask: the next one in practice, and those of a mock exam.

const TICKETS = { missed: 12, "not tried": 3, "right once": 2, mastered: 1 };

// A lottery in which a kind's tickets depend on its status. The last kind sits out, if there is another.
export function chooseKind(kinds, record, lastKind, random = Math.random) {
  const candidates = kinds.length > 1 ? kinds.filter((kind) => kind !== lastKind) : kinds;
  const tickets = [];
  for (const kind of candidates) {
    const count = TICKETS[record.status(kind)];
    for (let ticket = 0; ticket < count; ticket++) tickets.push(kind);
  }
  return tickets[Math.floor(random() * tickets.length)];
}

export function shuffled(items) {
  const left = [...items];
  const drawn = [];
  while (left.length > 0) {
    const position = Math.floor(Math.random() * left.length);
    drawn.push(...left.splice(position, 1));
  }
  return drawn;
}

export function sum(numbers) {
  return numbers.reduce((total, number) => total + number, 0);
}

export function totalMinutes(kinds) {
  return sum(kinds.map((kind) => kind.minutes));
}

// The rule of exam_plan.py, for a page with no Python. A test holds the two together.
// Of two kinds with the same rank the earlier goes in, so shuffle them first.
export function assemble(kinds, minutes) {
  const chosen = [];

  // The kind with the lowest rank goes in next: first one with a figure, then what the exam has least of.
  function rank(kind) {
    if (chosen.length === 0) return kind.figure ? 0 : 1;
    const sameLesson = chosen.filter((other) => other.lesson === kind.lesson);
    const sameForm = chosen.filter((other) => other.form === kind.form);
    return 2 * totalMinutes(sameLesson) + totalMinutes(sameForm);
  }

  while (true) {
    const minutesLeft = minutes - totalMinutes(chosen);
    const candidates = kinds.filter((kind) => !chosen.includes(kind) && kind.minutes <= minutesLeft);
    if (candidates.length === 0) return chosen;
    const lowestRank = Math.min(...candidates.map(rank));
    chosen.push(candidates.find((kind) => rank(kind) === lowestRank));
  }
}
