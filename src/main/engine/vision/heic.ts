// sharp's own binaries leave out HEVC, so an iPhone's photo is decoded by libheif's WebAssembly build.
import { createRequire } from 'node:module';
import type { Size } from '#core/photo-result';
import { Problem } from '#core/problem';

interface Failure {
  code?: unknown;
  message?: string;
}

/** The part of the C API that is needed. The package's own wrapper reports errors on standard output. */
interface Libheif {
  heif_context_alloc(): unknown;
  heif_context_free(context: unknown): void;
  heif_context_read_from_memory(context: unknown, bytes: Uint8Array): Failure;
  heif_js_context_get_primary_image_handle(context: unknown): Failure;
  heif_image_handle_release(handle: unknown): void;
  heif_js_decode_image2(
    handle: unknown,
    space: unknown,
    chroma: unknown,
  ): Promise<Failure & { image: unknown; channels: (Size & { stride: number; data: Uint8Array })[] }>;
  heif_image_release(image: unknown): void;
  heif_error_Ok: unknown;
  heif_colorspace_RGB: unknown;
  heif_chroma_interleaved_RGB: unknown;
}

/** The primary picture, upright, as rows of RGB bytes. */
export async function decodeHeic(bytes: Uint8Array): Promise<Size & { pixels: Buffer }> {
  const heif = createRequire(import.meta.url)('libheif-js/wasm-bundle') as Libheif;
  function checked<Answer extends Failure>(answer: Answer): Answer {
    if (answer.code === undefined || answer.code === heif.heif_error_Ok) return answer;
    const reason = answer.message ?? '';
    throw /end of (file|data)|outside of file/i.test(reason)
      ? new Problem('photoTruncated')
      : new Problem('photoDamaged', { reason });
  }
  const context = heif.heif_context_alloc();
  let handle: unknown;
  try {
    checked(heif.heif_context_read_from_memory(context, bytes));
    handle = checked(heif.heif_js_context_get_primary_image_handle(context));
    const { image, channels } = checked(
      await heif.heif_js_decode_image2(handle, heif.heif_colorspace_RGB, heif.heif_chroma_interleaved_RGB),
    );
    const [{ width, height, stride, data }] = channels;
    const pixels = Buffer.allocUnsafe(3 * width * height);
    for (let row = 0; row < height; row++)
      pixels.set(data.subarray(row * stride, row * stride + 3 * width), 3 * row * width);
    heif.heif_image_release(image);
    return { pixels, width, height };
  } finally {
    if (handle) heif.heif_image_handle_release(handle);
    heif.heif_context_free(context);
  }
}
