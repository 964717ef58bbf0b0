/** What visitors browse with. */
import { Random } from './random';

export interface Client {
  userAgent: string;
  width: number;
  height: number;
  touchPoints: number;
}

type Screens = readonly (readonly [number, number])[];
/** Writes the user agent of a browser that is `age` releases old. */
type Agent = (age: number) => string;

// prettier-ignore
const SCREENS = {
  pc: [[1920, 1080], [1920, 1080], [1920, 1080], [1536, 864], [2560, 1440], [1366, 768], [3440, 1440]],
  mac: [[1440, 900], [1512, 982], [1470, 956], [1728, 1117], [2560, 1440], [1920, 1080]],
  iphone: [[393, 852], [390, 844], [402, 874], [430, 932], [375, 667]],
  android: [[412, 915], [360, 800], [384, 832], [393, 873]],
  ipad: [[820, 1180], [834, 1194], [1024, 1366]],
  tablet: [[800, 1280]],
} satisfies Record<string, Screens>;

const WINDOWS = 'Windows NT 10.0; Win64; x64';
const MAC = 'Macintosh; Intel Mac OS X 10_15_7';
const LINUX = 'X11; Linux x86_64';
const BLINK = 'AppleWebKit/537.36 (KHTML, like Gecko)';
const WEBKIT = 'AppleWebKit/605.1.15 (KHTML, like Gecko)';

const chrome =
  (platform: string, tail = 'Safari/537.36'): Agent =>
  (age) =>
    `Mozilla/5.0 (${platform}) ${BLINK} Chrome/${140 - age}.0.0.0 ${tail}`;
const firefox =
  (platform: string): Agent =>
  (age) =>
    `Mozilla/5.0 (${platform}; rv:${142 - age}.0) Gecko/20100101 Firefox/${142 - age}.0`;
const samsung =
  (model: string): Agent =>
  (age) =>
    `Mozilla/5.0 (Linux; Android 14; SAMSUNG ${model}) ${BLINK} SamsungBrowser/${28 - age}.0 Chrome/130.0.0.0 Mobile Safari/537.36`;
const iphone =
  (browser: Agent): Agent =>
  (age) =>
    `Mozilla/5.0 (iPhone; CPU iPhone OS 18_${6 - age} like Mac OS X) ${WEBKIT} ${browser(age)} Mobile/15E148 Safari/604.1`;
const safari: Agent = (age) => `Mozilla/5.0 (${MAC}) ${WEBKIT} Version/18.${6 - age} Safari/605.1.15`;
const edge: Agent = (age) => `${chrome(WINDOWS)(age)} Edg/${140 - age}.0.0.0`;
const opera: Agent = (age) => `${chrome(WINDOWS)(age)} OPR/${124 - age}.0.0.0`;

const RELEASES = 6;

const kind = (weight: number, agent: Agent, screens: Screens, touchPoints = 0) =>
  [
    weight,
    { agents: Array.from({ length: RELEASES }, (_, age) => agent(age)), screens, touchPoints },
  ] as const;

const pickKind = Random.weighted([
  kind(21, chrome(WINDOWS), SCREENS.pc),
  kind(17, chrome(MAC), SCREENS.mac),
  kind(8, safari, SCREENS.mac),
  kind(6, edge, SCREENS.pc),
  kind(1, opera, SCREENS.pc),
  kind(3, firefox(WINDOWS), SCREENS.pc),
  kind(2, firefox('Macintosh; Intel Mac OS X 10.15'), SCREENS.mac),
  kind(2.5, firefox(LINUX), SCREENS.pc),
  kind(2, chrome(LINUX), SCREENS.pc),
  kind(0.7, chrome('X11; CrOS x86_64 14541.0.0'), SCREENS.pc),
  kind(
    16,
    iphone((age) => `Version/18.${6 - age}`),
    SCREENS.iphone,
    5,
  ),
  kind(
    2.5,
    iphone((age) => `CriOS/${140 - age}.0.7339.101`),
    SCREENS.iphone,
    5,
  ),
  kind(11, chrome('Linux; Android 10; K', 'Mobile Safari/537.36'), SCREENS.android, 5),
  kind(1.2, chrome('Linux; Android 15; Pixel 9', 'Mobile Safari/537.36'), SCREENS.android, 5),
  kind(1.2, samsung('SM-S921B'), SCREENS.android, 5),
  kind(0.8, samsung('SM-A546B'), SCREENS.android, 5),
  // An iPad, which calls itself a Mac.
  kind(3, safari, SCREENS.ipad, 5),
  kind(1, chrome('Linux; Android 14; SM-X710'), SCREENS.tablet, 5),
]);

export function pickClient(random: Random): Client {
  const { agents, screens, touchPoints } = pickKind(random);
  const [width, height] = random.pick(screens);
  return { userAgent: agents[random.rank(RELEASES)]!, width, height, touchPoints };
}
