import { check } from '@mannerly/fetcher';
import * as z from 'zod/mini';

/** `auto` renders only a page whose HTML is an empty shell. */
export type RenderMode = boolean | 'auto';

export interface RenderOptions {
  /** Runs each page's scripts in Chromium, which needs playwright-core. Default false. */
  render?: RenderMode;
  /** Also loads a rendered page's images, media and fonts. Default false. */
  renderMedia?: boolean;
  /** After this long a page is taken as it is. Waiting for turns does not count. Default 30000. */
  renderTimeoutMs?: number;
  /** Pages open at once, each in a browser of its own. Default 4. */
  renderConcurrency?: number;
  /** The path of Chromium. Default: the one on the PATH. */
  chromium?: string;
}

export type RenderSettings = Required<Omit<RenderOptions, 'chromium'>> & Pick<RenderOptions, 'chromium'>;

const { expect, flag, or, text, timeLimit, wholeNumber } = check;

export const isRenderMode = (value: unknown): boolean => typeof value === 'boolean' || value === 'auto';

export const renderShape = {
  render: or(expect<RenderMode>('true, false or auto', isRenderMode), false),
  renderMedia: or(flag, false),
  renderTimeoutMs: or(timeLimit, 30_000),
  renderConcurrency: or(wholeNumber(1), 4),
  chromium: z.optional(text),
};

/** The options that are about rendering, out of all that a call has. */
export function renderSettingsIn(all: RenderSettings): RenderSettings {
  const { render, renderMedia, renderTimeoutMs, renderConcurrency, chromium } = all;
  return { render, renderMedia, renderTimeoutMs, renderConcurrency, chromium };
}
