import type { RenderSettings } from '@mannerly/core';
import { CrawlError, check } from '@mannerly/fetcher';
import * as z from 'zod/mini';
import type { Access } from '../access.js';
import { refusalText } from './refusal.js';

export interface ToolReply {
  text: string;
  isError: boolean;
}

export interface ToolCall {
  signal?: AbortSignal;
  /** `progress` rises with each call. */
  onProgress?(update: { progress: number; total?: number; message: string }): void;
}

/** A tool for any agent SDK. */
export interface Tool {
  name: string;
  description: string;
  /** JSON Schema, in keywords that every model provider takes. */
  schema: { type: 'object'; properties: Record<string, JsonSchema>; required: string[] };
  /** A refusal or a wrong argument is a reply too. Only an abort rejects. */
  execute(input: unknown, call?: ToolCall): Promise<ToolReply>;
}

type JsonSchema = { type: 'string' | 'integer'; description: string; minimum?: number; maximum?: number };

/** What the operator has fixed for all tools. */
export interface Toolbox {
  access: Access;
  rendering: RenderSettings;
  maxChars: number;
  timeLimitMs: number;
}

interface Parameter<Value> {
  json: JsonSchema;
  check: z.ZodMiniType<Value>;
}

export const urlParameter = (description: string): Parameter<string> => ({
  json: { type: 'string', description },
  check: check.text,
});

export function integer(meaning: string, minimum: number, maximum: number, usual: number): Parameter<number> {
  const fits = (value: unknown) => Number.isInteger(value) && Number(value) >= minimum && Number(value) <= maximum;
  return {
    json: { type: 'integer', description: `${meaning} Default ${usual}.`, minimum, maximum },
    check: check.or(check.expect<number>(`a whole number from ${minimum} to ${maximum}`, fits), usual),
  };
}

export const partParameter = integer('Which part of a long reply to give. Keep the other arguments.', 1, 100_000, 1);

export const filterParameter: Parameter<string[]> = {
  json: { type: 'string', description: 'Only URLs that contain this text. * stands for any characters.' },
  check: z.pipe(
    z.optional(check.text),
    z.transform((filter) => (filter ? [`*${filter}`] : [])),
  ),
};

interface Definition<Input> {
  name: string;
  description: string;
  parameters: { [Name in keyof Input]: Parameter<Input[Name]> };
  run(input: Input, call: ToolCall): Promise<string>;
}

export function defineTool<Input extends { url: string }>({ parameters, run, ...naming }: Definition<Input>): Tool {
  const all = Object.entries<Parameter<unknown>>(parameters);
  const shape = Object.fromEntries(all.map(([name, each]) => [name, each.check]));
  const properties = Object.fromEntries(all.map(([name, each]) => [name, each.json]));
  return {
    ...naming,
    schema: { type: 'object', properties, required: ['url'] },
    async execute(input, call = {}) {
      try {
        // Some providers make a model write null for an argument that it leaves out.
        const stated = Object.entries(Object(input)).filter(([, value]) => value !== null);
        const checked = check.checkOptions(shape, typeof input === 'object' ? Object.fromEntries(stated) : input);
        return { text: await run(checked as Input, call), isError: false };
      } catch (error) {
        call.signal?.throwIfAborted();
        if (!(error instanceof CrawlError)) throw error;
        return { text: refusalText(error), isError: true };
      }
    },
  };
}
