/** A press on a heading sorts its table: numbers with the largest first, and words from A. */

for (const table of document.querySelectorAll("table[data-sortable]")) {
  const headings = [...table.querySelectorAll("thead th")];
  const body = table.querySelectorAll("tbody")[0];
  for (const [column, heading] of headings.entries()) {
    /** @param {Element} row */
    const keyOf = (row) =>
      row.querySelectorAll("[data-value]")[column].getAttribute("data-value") ?? "";
    heading.addEventListener("click", () => {
      const rows = [...body.children];
      const numeric = rows.every((row) => !Number.isNaN(Number(keyOf(row))));
      const falling = heading.ariaSort ? heading.ariaSort === "ascending" : numeric;
      for (const other of headings) other.ariaSort = null;
      heading.ariaSort = falling ? "descending" : "ascending";
      rows.sort((a, b) => {
        const [first, second] = (falling ? [b, a] : [a, b]).map(keyOf);
        return numeric ? Number(first) - Number(second) : first.localeCompare(second);
      });
      body.append(...rows);
    });
  }
}
