// @ts-check
// Files on their way to the server, a piece at a time. `Transfer` in messages.py is the other half.

/** @import { Piece } from "../payloads.js" */
/** @typedef {{ id: string, file: File, purpose: Piece["purpose"], offset: number }} Upload */

const PIECE = 4 * 2 ** 20; // bytes

/**
 * @param {Blob} blob
 * @returns {Promise<string>}
 */
const toBase64 = (blob) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });

/**
 * @param {(piece: Piece) => void} onPiece
 * @param {(note: string) => void} onFailure
 */
export function createUploads(onPiece, onFailure) {
  /** @type {Upload[]} */
  let queue = [];
  /** @type {Upload | null} */
  let reading = null;
  let count = 0;

  async function readNext() {
    const [upload] = queue;
    if (!upload || upload === reading) return;
    const { id, file, purpose, offset } = (reading = upload);
    const content = await toBase64(file.slice(offset, offset + PIECE)).catch(() => null);
    if (reading === upload) reading = null;
    if (upload !== queue[0]) return;
    if (content !== null) return onPiece({ id, purpose, name: file.name, size: file.size, offset, content });
    queue.shift();
    onFailure(`${file.name} could not be read. It may be a folder, or have been moved.`);
    readNext();
  }

  return {
    current: () => /** @type {Upload | undefined} */ (queue[0]),

    /**
     * It takes the place of any earlier file for the same purpose.
     * @param {File} file
     * @param {Piece["purpose"]} purpose
     */
    add(file, purpose) {
      const [first] = queue;
      queue = [
        ...queue.filter((one) => one.purpose !== purpose),
        { id: `${++count}`, file, purpose, offset: 0 },
      ];
      if (queue[0] !== first) readNext();
    },

    /**
     * The server has answered everything, and holds this much of that file.
     * @param {[string, number]} transfer
     */
    answered([id, received]) {
      const [upload] = queue;
      if (upload?.id === id && received >= upload.file.size) queue.shift();
      else if (upload) upload.offset = upload.id === id ? received : 0;
      readNext();
    },
  };
}
