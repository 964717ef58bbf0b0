/** The outline of each country, as SVG paths. */
import { geoNaturalEarth1, geoPath } from 'd3-geo';
import codes from 'i18n-iso-countries/codes.json';
import { feature } from 'topojson-client';
import type { GeometryCollection, Topology } from 'topojson-specification';
import atlas from 'world-atlas/countries-110m.json';

export const MAP_WIDTH = 800;
export const MAP_HEIGHT = 390;

const BY_NUMBER = new Map(codes.map(([letters, , number]) => [number, letters]));
/** The atlas gives these no number. Each gets the code that addresses there are located in. */
const BY_NAME: Record<string, string> = { Kosovo: 'XK', Somaliland: 'SO', 'N. Cyprus': 'CY' };

const world = atlas as unknown as Topology<{ countries: GeometryCollection<{ name: string }> }>;
const land = feature(world, world.objects.countries);
land.features = land.features.filter(({ properties }) => properties.name !== 'Antarctica');
const draw = geoPath(geoNaturalEarth1().rotate([-11, 0]).fitSize([MAP_WIDTH, MAP_HEIGHT], land)).digits(1);

/** By two-letter code. */
export const SHAPES = new Map<string, string>();
for (const country of land.features) {
  const { name } = country.properties;
  const code = BY_NUMBER.get(String(country.id)) ?? BY_NAME[name] ?? name;
  SHAPES.set(code, (SHAPES.get(code) ?? '') + draw(country));
}
