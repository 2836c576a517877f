/** The picture on the home page: three empires, two offensives and a pair of dice. */

const EMPIRES = {
  "#d9604c": "russia iran mongolia china korea turkey scandinavia levant",
  "#4f9bd9": "canada usa mexico central_america colombia britain france iberia",
  "#e5b143": "congo west_africa ethiopia angola south_africa egypt libya madagascar arabia",
};
const NEUTRAL = "#cfc6a8";
const OFFENSIVES = [
  ["russia", "germany"],
  ["china", "india"],
  ["usa", "morocco"],
  ["west_africa", "brazil"],
];

function arrow(from, to) {
  const bend = Math.hypot(to.x - from.x, to.y - from.y) / 3;
  const curve = `M${from.x} ${from.y}Q${(from.x + to.x) / 2} ${Math.round((from.y + to.y) / 2 - bend)} ${to.x} ${to.y}`;
  return `<path d="${curve}" marker-end="url(#head)"/><circle cx="${from.x}" cy="${from.y}" r="14" fill="#14283a"/>`;
}

/** The cover's SVG, from the territories' outlines. */
export function cover(territories) {
  const at = Object.fromEntries(territories.map((each) => [each.id, each]));
  const colour = (id) =>
    Object.keys(EMPIRES).find((key) => EMPIRES[key].split(" ").includes(id)) ?? NEUTRAL;
  return `<svg xmlns="http://www.w3.org/2000/svg" width="640" height="360" viewBox="0 0 640 360">
<title>Conquest</title>
<defs>
<radialGradient id="sea" r=".8"><stop stop-color="#27536f"/><stop offset="1" stop-color="#10222f"/></radialGradient>
<marker id="head" viewBox="0 0 10 10" refX="4" refY="5" markerWidth="3.6" markerHeight="3.6" orient="auto"><path d="M0 0 10 5 0 10Z" fill="#fff"/></marker>
</defs>
<rect width="640" height="360" fill="url(#sea)"/>
<g transform="translate(-24 -14) scale(.34)">
<g stroke="#14283a" stroke-width="2.5" stroke-linejoin="round">
${territories.map(({ id, outline }) => `<path fill="${colour(id)}" d="${outline}"/>`).join("\n")}
</g>
<g fill="none" stroke="#fff" stroke-width="10" stroke-linecap="round">
${OFFENSIVES.map(([from, to]) => arrow(at[from], at[to])).join("\n")}
</g>
</g>
<g font-family="Georgia, serif" font-weight="700" text-anchor="middle" stroke="#10222f" stroke-width="2">
<g transform="translate(52 268) rotate(-12)"><path d="M0-38 36-12 22 31H-22L-36-12Z" fill="#d9604c"/><text y="11" font-size="30" fill="#fff" stroke="none">12</text></g>
<g transform="translate(106 314) rotate(14)"><rect x="-24" y="-24" width="48" height="48" rx="9" fill="#f6f0df"/><text y="10" font-size="30" fill="#10222f" stroke="none">5</text></g>
</g>
</svg>
`;
}
