package dev.schemas.file.internal;

import dev.schemas.io.TaskContext;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.function.Supplier;
import java.util.zip.CRC32;
import java.util.zip.Deflater;

/**
 * Writes gzip on the job's threads. Blocks are deflated apart, each primed with the end of the one before and ended on a
 * whole byte, so that together they are one ordinary member, whose bytes do not depend on the number of threads. It
 * holds only heap, so an unfinished one needs no closing.
 */
final class ParallelGzip extends OutputStream {
    private static final byte[] HEADER = {0x1f, (byte) 0x8b, Deflater.DEFLATED, 0, 0, 0, 0, 0, 0, (byte) 0xff};
    private static final int BLOCK = 1 << 18;
    private static final int WINDOW = 1 << 15;

    private final OutputStream out;
    private final TaskContext context;
    private final Deque<Supplier<byte[]>> deflating = new ArrayDeque<>();
    private final CRC32 checksum = new CRC32();
    private byte[] block = new byte[1 << 12];
    private byte[] window = new byte[0];
    private int filled;
    private long total;
    private boolean closed;

    ParallelGzip(OutputStream out, TaskContext context) throws IOException {
        this.out = out;
        this.context = context;
        out.write(HEADER);
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] data, int offset, int length) throws IOException {
        checksum.update(data, offset, length);
        total += length;
        for (int done = 0; done < length; ) {
            if (filled == block.length) {
                makeRoom();
            }
            int count = Math.min(length - done, block.length - filled);
            System.arraycopy(data, offset + done, block, filled, count);
            filled += count;
            done += count;
        }
    }

    @Override
    public void close() throws IOException {
        if (closed) {
            return;
        }
        closed = true;
        try (out) {
            byte[] last = deflate(window, block, filled, true);
            drainTo(0);
            out.write(last);
            out.write(ByteBuffer.allocate(8)
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .putInt((int) checksum.getValue())
                    .putInt((int) total)
                    .array());
        }
    }

    private void makeRoom() throws IOException {
        if (block.length < BLOCK) {
            block = Arrays.copyOf(block, block.length * 4);
            return;
        }
        byte[] before = window;
        byte[] full = block;
        deflating.add(context.fork(() -> deflate(before, full, BLOCK, false)));
        window = Arrays.copyOfRange(full, BLOCK - WINDOW, BLOCK);
        block = new byte[BLOCK];
        filled = 0;
        drainTo(2 * context.threads());
    }

    private void drainTo(int most) throws IOException {
        while (deflating.size() > most) {
            out.write(deflating.remove().get());
        }
    }

    private static byte[] deflate(byte[] window, byte[] block, int length, boolean last) {
        Deflater deflater = new Deflater(Deflater.DEFAULT_COMPRESSION, true);
        try {
            if (window.length > 0) {
                deflater.setDictionary(window);
            }
            deflater.setInput(block, 0, length);
            if (last) {
                deflater.finish();
            }
            byte[] packed = new byte[length / 2 + 64];
            int size = 0;
            while (true) {
                size += deflater.deflate(packed, size, packed.length - size, Deflater.SYNC_FLUSH);
                if (last ? deflater.finished() : size < packed.length) {
                    return Arrays.copyOf(packed, size);
                }
                packed = Arrays.copyOf(packed, packed.length * 2);
            }
        } finally {
            deflater.end();
        }
    }
}
