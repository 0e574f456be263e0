import type { FileHandle } from 'node:fs/promises';
import { Decrypter, Encrypter } from 'age-encryption';
import { OperatorError } from './operator-error.ts';

/** A backup is text, gzipped, in an age file with a passphrase: `age -d | gunzip` opens it too. */

/** A passphrase counts the same whichever keyboard typed it, and whatever space a settings file left around it. */
export const normalised = (passphrase: string): string => passphrase.normalize('NFC').trim();

function streamOf<T>(source: AsyncGenerator<T>): ReadableStream<T> {
  return new ReadableStream({
    async pull(controller) {
      const { done, value } = await source.next();
      if (done) controller.close();
      else controller.enqueue(value);
    },
    cancel: async () => void (await source.return(undefined)),
  });
}

export async function encryptText(
  text: AsyncGenerator<string>,
  passphrase: string,
): Promise<AsyncIterable<Uint8Array>> {
  const encrypter = new Encrypter();
  encrypter.setPassphrase(normalised(passphrase));
  return encrypter.encrypt(
    streamOf(text).pipeThrough(new TextEncoderStream()).pipeThrough(new CompressionStream('gzip')),
  );
}

const CHUNK_BYTES = 64 * 1024;

async function chunkAt(file: FileHandle, position: number): Promise<Uint8Array> {
  const { buffer, bytesRead } = await file.read(Buffer.alloc(CHUNK_BYTES), 0, CHUNK_BYTES, position);
  return buffer.subarray(0, bytesRead);
}

async function* chunksOf(file: FileHandle): AsyncGenerator<Uint8Array> {
  let position = 0;
  for (let chunk = await chunkAt(file, 0); chunk.length > 0; chunk = await chunkAt(file, position)) {
    position += chunk.length;
    yield chunk;
  }
}

async function fileKeyOf(file: FileHandle, passphrase: string): Promise<Uint8Array> {
  const start = await chunkAt(file, 0);
  const decrypter = new Decrypter();
  decrypter.addPassphrase(normalised(passphrase));
  return decrypter.decryptHeader(start).catch(({ message }: Error) => {
    throw new OperatorError(
      message.startsWith('no identity matched')
        ? 'The passphrase does not open this backup.'
        : 'The file is not a casting-ledger backup, or its start is damaged.',
    );
  });
}

/** Gives a way to read the file's lines as often as needed. The passphrase, slow by design, is tried only once. */
export async function decryptLines(
  file: FileHandle,
  passphrase: string,
): Promise<() => AsyncGenerator<string, undefined>> {
  const fileKey = await fileKeyOf(file, passphrase);
  const decrypter = new Decrypter();
  decrypter.addIdentity({ unwrapFileKey: () => fileKey });

  return async function* lines(): AsyncGenerator<string, undefined> {
    let rest = '';
    try {
      const packed = (await decrypter.decrypt(streamOf(chunksOf(file)))) as ReadableStream;
      for await (const text of packed
        .pipeThrough(new DecompressionStream('gzip'))
        .pipeThrough(new TextDecoderStream())) {
        const whole = text.split('\n');
        whole[0] = rest + whole[0];
        rest = whole.pop() as string;
        yield* whole;
      }
    } catch {
      throw new OperatorError('The backup is cut off or damaged.');
    }
    if (rest) yield rest;
  };
}
