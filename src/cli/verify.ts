import { auditSource, reportVerdict, type SourceOptions } from './source.ts';

export async function verify(source: string, options: SourceOptions): Promise<void> {
  reportVerdict((await auditSource(source, options)).verdict, options);
}
