export { ResourceCache } from './cache.js';
export { openRenderer } from './renderer.js';
export type {
  Incomplete,
  Navigation,
  OpenPage,
  Renderer,
  RenderOrder,
  Rendition,
  Snapshot,
  Tab,
} from './types.js';
