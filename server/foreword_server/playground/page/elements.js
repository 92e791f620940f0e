// Building blocks. Strings always become text nodes, never markup.

export const byId = (id) => document.getElementById(id);

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** A bar that fills `share` of its track. `source` picks its colour. */
export function bar(share, source) {
  const fill = element("span", { className: "fill" });
  fill.style.width = `${100 * share}%`;
  return coloured(fill, source);
}

/** Each row has a `label`, a `value` that sets its bar's length, and that value as `text`. */
export function drawChart(chart, rows, most = Math.max(...rows.map((row) => row.value))) {
  const cell = (className, child) => element("span", { className, role: "cell" }, child);
  const drawRow = ({ label, value, text, source }) =>
    element(
      "div",
      { role: "row" },
      coloured(cell("label", label), source),
      cell("track", bar(value / most, source)),
      cell("value", text),
    );
  chart.replaceChildren(...rows.map(drawRow));
}

export function percent(share) {
  if (share > 0 && share < 0.001) return "<0.1%";
  return `${(100 * share).toFixed(share > 0 && share < 0.0995 ? 1 : 0)}%`;
}

function coloured(part, source) {
  if (source) part.dataset.source = source;
  return part;
}
