// Draws the answer to the request `scene` as a page with no scripts; see ghostdbg-formats(5).

/**
 * @typedef {{x: number, y: number, direction: 'up' | 'right' | 'down' | 'left'}} Pose
 * @typedef {{kind: string, text: string, moment?: string}} Row
 * @typedef {{tick: number, score: number, lives: number, selected: number, maze: string[],
 *            ghosts: (Pose & {vitality: string})[], lambdaman: ?Pose, why: Row[],
 *            edit: string, editWaits: boolean}} Scene
 */

const GO_COMMAND = 'ghostdbg.goToMoment';
const STYLE = `
  body { display: flex; flex-direction: column; gap: 6px; box-sizing: border-box; height: 100vh; padding: 8px; }
  svg { flex: 1; min-height: 120px; width: 100%; stroke-linecap: round; }
  svg text { font: bold .7px sans-serif; text-anchor: middle; dominant-baseline: central; }
  p { margin: 0 0 0 3ch; text-indent: -3ch; white-space: pre-wrap; font-family: var(--vscode-editor-font-family); }
  a { color: inherit; text-decoration: none; }
  a:hover { text-decoration: underline; }
  .move { font-weight: bold; color: var(--vscode-terminal-ansiGreen); }
  .plain { opacity: .6; }
  .note { color: var(--vscode-editorWarning-foreground); }
  .edit { color: var(--vscode-editorInfo-foreground); }`;
const GHOST_COLOURS = ['#f55', '#f9d', '#4ee', '#fa4'];
const ANGLES = {right: 0, down: 90, left: 180, up: 270};

/** @param {string} text */
const escaped = (text) => text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

/**
 * One path for all the squares of a kind, since a maze may have 65,536.
 * @type {(maze: string[], character: string, look: string) => string}
 */
function squares(maze, character, look) {
  const dots = maze.flatMap((row, y) => [...row].map((square, x) => square === character ? `M${x} ${y}h.001` : ''));
  return `<path d="${dots.join('')}" ${look}/>`;
}

/**
 * The transform that puts an actor on its square. Those that share one stand in a ring, and are smaller.
 * @type {(scene: Scene, pose: Pose) => string}
 */
function placed(scene, pose) {
  const crowd = [scene.lambdaman, ...scene.ghosts].filter((other) => other?.x === pose.x && other.y === pose.y);
  if (crowd.length === 1) return `transform="translate(${pose.x} ${pose.y})"`;
  const angle = 2 * Math.PI * crowd.indexOf(pose) / crowd.length;
  return `transform="translate(${pose.x - 0.3 * Math.cos(angle)} ${pose.y - 0.3 * Math.sin(angle)}) scale(.7)"`;
}

/** @param {Pose} pose */
const turned = ({direction}) => `transform="rotate(${ANGLES[direction]})"`;

/** @type {(scene: Scene, pose: Pose) => string} */
const lambdaman = (scene, pose) =>
  `<g ${placed(scene, pose)}><path ${turned(pose)} d="M0 0L.4 .3A.5 .5 0 1 1 .4 -.3z" fill="#fe0"/></g>`;

/** @type {(scene: Scene, index: number) => string} */
function ghost(scene, index) {
  const pose = scene.ghosts[index];
  const colour = pose.vitality === 'fright' ? '#89f' : GHOST_COLOURS[index % GHOST_COLOURS.length];
  const ring = index === scene.selected ? 'stroke="#fff" stroke-width=".14"' : '';
  return `<g ${placed(scene, pose)} opacity="${pose.vitality === 'invisible' ? 0.4 : 1}">
    <path ${turned(pose)} d="M.72 0L.3 .36A.47 .47 0 1 1 .3 -.36z" fill="${colour}" ${ring}/>
    <text>${index < 10 ? index : ''}</text></g>`;
}

/** @param {Scene} scene */
function maze(scene) {
  const box = [-0.5, -0.5, scene.maze[0].length, scene.maze.length];
  const others = [...scene.ghosts.keys()].filter((index) => index !== scene.selected);
  return `<svg viewBox="${box.join(' ')}" role="img" aria-label="The maze">
    <rect x="-.5" y="-.5" width="${box[2]}" height="${box[3]}" fill="#111"/>
    ${squares(scene.maze, '#', 'stroke="#24a" stroke-width="1.02" stroke-linecap="square"')}
    ${squares(scene.maze, '.', 'stroke="#dcb" stroke-width=".2"')}
    ${squares(scene.maze, 'o', 'stroke="#fff" stroke-width=".55"')}
    ${squares(scene.maze, '%', 'stroke="#4d4" stroke-width=".7"')}
    ${scene.lambdaman ? lambdaman(scene, scene.lambdaman) : ''}
    ${[...others, scene.selected].map((index) => ghost(scene, index)).join('')}</svg>`;
}

/** @param {Row} given */
function row({kind, text, moment}) {
  const link = `<a href="command:${GO_COMMAND}?${encodeURIComponent(JSON.stringify([moment]))}">${escaped(text)}</a>`;
  return `<p class="${escaped(kind)}">${moment ? link : escaped(text)}</p>`;
}

/** @param {Scene} scene */
function pageOf(scene) {
  const report = scene.edit + (scene.editWaits ? 'The line numbers above are those of the old program.' : '');
  const edit = report.split('\n').filter(Boolean).map((text) => row({kind: scene.editWaits ? 'note' : 'edit', text}));
  return `<!DOCTYPE html><html lang="en"><head>
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
    <style>${STYLE}</style></head><body>
    ${row({kind: 'heading', text: `Tick ${scene.tick}, score ${scene.score}, lives ${scene.lives}`})}
    ${maze(scene)}
    <div>${scene.why.map(row).join('')}</div>
    <div>${edit.join('')}</div></body></html>`;
}

module.exports = {GO_COMMAND, pageOf};
