/** Draws Conquest's map and cover from Natural Earth: `npm install && npm run draw`. */

import { readFileSync, writeFileSync } from "node:fs";
import { geoArea, geoCentroid, geoDistance, geoPath, geoProjection } from "d3-geo";
import { feature, merge, neighbors } from "topojson-client";
import { presimplify, quantile, simplify } from "topojson-simplify";
import { cover } from "./cover.js";
import { TERRITORIES } from "./territories.js";

const ART = new URL("../../src/kibitz/games/conquest/web/art/", import.meta.url);
const ATLAS = new URL(import.meta.resolve("world-atlas/countries-50m.json"));
const WIDTH = 2000;
const HEIGHT = 1080;
const POINTS_KEPT = 0.16;
const SMALLEST_ISLAND = 7e-5; // steradians: about 2,800 km²

/** Miller's projection, magnified around the Mediterranean so that its armies have room. */
function boardProjection() {
  const swell = (value, centre, reach, gain) =>
    value + gain * reach * Math.tanh((value - centre) / reach);
  const miller = (latitude) => 1.25 * Math.log(Math.tan(Math.PI / 4 + 0.4 * latitude));
  return geoProjection((x, y) => [swell(x, 0.08, 0.6, 0.85), swell(miller(y), 0.78, 0.33, 0.7)])
    .rotate([-11.5, 0])
    .scale(WIDTH / (2 * Math.PI + 2 * 0.6 * 0.85))
    .translate([WIDTH / 2, 740])
    .clipExtent([
      [0, 0],
      [WIDTH, HEIGHT],
    ]);
}

/** Every island and mainland on its own, so that overseas parts can join their neighbours. */
function landmasses(atlas) {
  return atlas.objects.countries.geometries
    .flatMap(({ type, arcs, properties }) =>
      (type === "Polygon" ? [arcs] : arcs).map((rings) => {
        const part = { type: "Polygon", arcs: rings };
        const shape = feature(atlas, part);
        const centre = geoCentroid(shape);
        const country =
          properties.name === "France" && centre[0] < -40 ? "French Guiana" : properties.name;
        return { ...part, country, centre, area: geoArea(shape) };
      }),
    )
    .filter(({ area, centre }) => area > SMALLEST_ISLAND && area < 1 && centre[1] > -56)
    .filter(({ country }) => country !== "Fr. S. Antarctic Lands");
}

function assignTerritories(parts) {
  for (const [id, [, , countries]] of Object.entries(TERRITORIES)) {
    for (const country of countries.split("; ")) {
      for (const part of parts.filter((each) => each.country === country)) part.territory = id;
    }
  }
  const named = parts.filter((part) => part.territory);
  for (const part of parts.filter((each) => !each.territory)) {
    const away = (other) => geoDistance(part.centre, other.centre);
    part.territory = named.reduce((a, b) => (away(a) <= away(b) ? a : b)).territory;
  }
}

function landBorders(parts, id) {
  const touching = neighbors(parts).flatMap((others, at) =>
    parts[at].territory === id ? others.map((other) => parts[other].territory) : [],
  );
  return [...new Set(touching)].filter((other) => other !== id).sort();
}

function outlines(atlas, parts, kept, digits) {
  const weighted = presimplify(atlas);
  const simple = simplify(weighted, quantile(weighted, kept));
  const path = geoPath(boardProjection()).digits(digits);
  return Object.entries(TERRITORIES).map(([id, [longitude, latitude]]) => {
    const whole = merge(
      simple,
      parts.filter((part) => part.territory === id),
    );
    // An islet that is simplified inside out would cover the globe.
    whole.coordinates = whole.coordinates.filter(
      (coordinates) => geoArea({ type: "Polygon", coordinates }) < 1,
    );
    const [x, y] = boardProjection()([longitude, latitude]).map(Math.round);
    return { id, x, y, outline: path(whole), borders: landBorders(parts, id) };
  });
}

function map(territories) {
  const paths = territories.map(
    ({ id, x, y, borders, outline }) =>
      `<path id="${id}" data-x="${x}" data-y="${y}" data-borders="${borders.join(" ")}" d="${outline}"/>`,
  );
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${HEIGHT}">
<title>The territories of Conquest</title>
<desc>Made by scripts/conquest_map from Natural Earth, which is in the public domain.</desc>
${paths.join("\n")}
</svg>
`;
}

const atlas = JSON.parse(readFileSync(ATLAS, "utf8"));
const parts = landmasses(atlas);
assignTerritories(parts);
writeFileSync(new URL("map.svg", ART), map(outlines(atlas, parts, POINTS_KEPT, 1)));
writeFileSync(new URL("cover.svg", ART), cover(outlines(atlas, parts, POINTS_KEPT / 4, 0)));
