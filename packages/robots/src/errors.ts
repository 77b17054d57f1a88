export function badInput(code: 'ERR_INVALID_OPTION' | 'ERR_INVALID_URL', message: string): TypeError {
  return Object.assign(new TypeError(message), { code });
}
