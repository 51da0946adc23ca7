// What the extension and its panel say to each other.

import type { Picture, Place } from '../../viewer/src/picture';
import type { QueryCommand, RunEvent, Started } from './protocol';

export type ToPanel =
  | ({ type: 'started' } & Started)
  | ({ type: 'event' } & RunEvent)
  | { type: 'picture'; runId: number; picture: Picture }
  | { type: 'input'; runId: number }
  /** The file that a typed query is about. */
  | { type: 'target'; uri: string }
  | { type: 'edited'; uri: string }
  | { type: 'ask' }
  | { type: 'next' }
  | { type: 'stop' }
  | { type: 'notice'; text: string }
  /** The server has ended, and its runs with it. */
  | { type: 'reset' };

export type FromPanel =
  | { type: 'ready' }
  | { type: 'query'; command: QueryCommand; uri: string; query: string; strategy: string; answer?: number }
  | { type: 'next'; runId: number; limit?: number }
  | { type: 'stop'; runId: number }
  | { type: 'input'; runId: number; text: string | null }
  | { type: 'open'; uri: string; place: Place }
  | { type: 'pick'; runId: number; node: number; uri: string; place?: Place };
