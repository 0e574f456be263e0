import { localiseTimes } from './site/times.ts';

localiseTimes(document);
