import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';
import { CrawlError } from '@mannerly/fetcher';
import type { BrowserType } from 'playwright-core';

const PROGRAMS = ['chromium', 'chromium-browser', 'google-chrome'];

export interface Install {
  driver: BrowserType;
  executablePath: string;
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

function placesOnPath(): string[] {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(isAbsolute);
  return PROGRAMS.flatMap((name) => folders.map((folder) => join(folder, name)));
}

/** Finds playwright-core and a Chromium, or says how to get them. */
export async function findInstall(named: string | undefined): Promise<Install> {
  const { chromium: driver } = await import('playwright-core').catch((cause) => {
    if (cause.code !== 'ERR_MODULE_NOT_FOUND') throw cause;
    const message = 'Rendering needs the package playwright-core. Install it with: npm install playwright-core';
    throw new CrawlError('ERR_NO_BROWSER', message, { cause });
  });
  const executablePath = (named ? [named] : [...placesOnPath(), driver.executablePath()]).find(isProgram);
  if (executablePath) return { driver, executablePath };
  const fault = named
    ? `\`chromium\` names ${named}, which is no program`
    : 'Rendering needs Chromium, on the PATH or named by `chromium`';
  const remedy = 'Install it with: apt install chromium, or: npx playwright-core install chromium';
  throw new CrawlError('ERR_NO_BROWSER', `${fault}. ${remedy}`);
}
