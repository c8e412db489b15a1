/** The three files that pages load. Each is named by its content, so browsers may keep it for good. */
import { hash } from 'node:crypto';
import { SCRIPT } from './script.js';
import { STYLES } from './styles.js';

const ICON = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24"><rect width="24" height="24" rx="6" fill="#0f766e"/><path d="m6.5 12.5 3.8 3.8 7.2-8.3" fill="none" stroke="#fff" stroke-width="2.6" stroke-linecap="round" stroke-linejoin="round"/></svg>`;

function asset(type: string, text: string): Record<'name' | 'path' | 'type' | 'text', string> {
  const name = `${hash('sha256', text).slice(0, 12)}.${type}`;
  return { name, path: `/console/assets/${name}`, type, text };
}

export const ASSETS = { styles: asset('css', STYLES), script: asset('js', SCRIPT), icon: asset('svg', ICON) };
