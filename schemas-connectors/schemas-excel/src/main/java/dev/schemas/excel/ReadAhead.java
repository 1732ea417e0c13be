package dev.schemas.excel;

import dev.schemas.io.TaskContext;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Has another of the job's threads inflate the next piece of a sheet while this one is parsed. */
final class ReadAhead extends InputStream {
    private static final int PIECE = 1 << 18;

    private final InputStream in;
    private final TaskContext context;
    private @Nullable Supplier<Piece> coming;
    private Piece piece = new Piece(new byte[PIECE], 0, null);
    private int position;

    private record Piece(byte[] data, int length, @Nullable IOException failure) {}

    ReadAhead(InputStream in, TaskContext context) {
        this.in = in;
        this.context = context;
        this.coming = () -> fill(new byte[PIECE]);
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        if (position == piece.length() && coming != null) {
            byte[] spare = piece.data();
            piece = coming.get();
            position = 0;
            coming = piece.length() == PIECE ? context.fork(() -> fill(spare)) : null;
        }
        if (position == piece.length()) {
            if (piece.failure() != null) {
                throw piece.failure();
            }
            return -1;
        }
        int count = Math.min(length, piece.length() - position);
        System.arraycopy(piece.data(), position, into, offset, count);
        position += count;
        return count;
    }

    /** Waits for a piece that is being read. One that has not begun will find the stream closed. */
    @Override
    public synchronized void close() throws IOException {
        in.close();
    }

    private synchronized Piece fill(byte[] data) {
        try {
            return new Piece(data, in.readNBytes(data, 0, PIECE), null);
        } catch (IOException e) {
            return new Piece(data, 0, e);
        }
    }
}
